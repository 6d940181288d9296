"""Rounds, and what it takes to answer a dispute about one."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from backoffice import proposals, voids
from backoffice.audit import check_round
from backoffice.audit.shared_tables import check_spin
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.approvals import proposed
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from backoffice.models import Proposal, Right
from backoffice.search import as_uuid
from backoffice.table_names import table_names
from casino import audit_log
from casino.money import format_money
from fairness.models import Round
from responsible_gaming.bars import breaks_at
from responsible_gaming.usage import uses_before


class ProposeVoid(Action[Round]):
    right = Right.MOVE_MONEY
    title = "Propose a void"
    explanation = (
        "A void undoes this round’s own bets by new transfers, once a colleague in Finance "
        "approves. The round and its receipt stay, and the player is told."
    )
    is_grave = True

    def about(self) -> str:
        round = self.subject
        owed = format_money(voids.owed_for(round), signed=True)
        return f"{round.player}, {cells.exactly(round.played_at)}. A void would move {owed}."

    def applies(self) -> bool:
        return not hasattr(self.subject, "void") and not _open_void(self.subject)

    def facts(self) -> Facts:
        return {"a_void_would_move": format_money(voids.owed_for(self.subject), signed=True)}

    def perform(self, answers: dict[str, Any]) -> str:
        return proposed(proposals.propose_void(actor=self.actor, round=self.subject, **answers))


def _open_void(round: Round) -> Proposal | None:
    return proposals.open_proposal(round.player, Proposal.Kind.VOID, round.pk)


def round_page(request: StaffRequest, round: Round) -> HttpResponse:
    audit_log.record(actor=request.user, action="round_viewed", player=round.player, target=round)
    others = round.player.rounds.order_by("played_at")
    return show(
        request,
        "round",
        f"Round of {cells.exactly(round.played_at)}",
        round=round,
        problems=check_round(round) + (check_spin(round.spin) if round.spin else []),
        slip=round.spin and round.spin.slips.filter(player=round.player).first(),
        proposal=_open_void(round),
        uses=uses_before(round.player, round.played_at),
        breaks=breaks_at(round.player, round.played_at),
        earlier=others.filter(played_at__lt=round.played_at).last(),
        later=others.filter(played_at__gt=round.played_at).first(),
    )


class Rounds(DeskList[Round]):
    right = Right.READ_ROUNDS
    title = "Rounds"
    explanation = "Open a round to see it replayed and rechecked. Nobody can change or delete one."
    pages = {"change": round_page}
    row_actions = {"void": ProposeVoid}
    list_filter = [choice_filter("only", "status", {"void": ("Void", Q(void__isnull=False))})]
    list_select_related = ["player", "void"]
    ordering = ["-played_at"]
    search_help_text = "A round’s id, or a player’s name, e-mail address or birth date."

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        names = table_names()
        return [
            column("Time", "played_at", cells.exactly, sorts=True),
            cells.PLAYER,
            column("Table", "table", lambda slug: names.get(slug, slug)),
            column("Number", "number"),
            column("Staked", "staked", cells.amount),
            column("Returned", "returned", cells.amount),
            "standing",
        ]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Round], search_term: str
    ) -> tuple[QuerySet[Round], bool]:
        if (id := as_uuid(search_term)) and queryset.filter(pk=id).exists():
            return queryset.filter(pk=id), False
        return super().get_search_results(request, queryset, search_term)

    @admin.display(description="Status")
    def standing(self, round: Round) -> str:
        return cells.badge("void") if hasattr(round, "void") else "Settled"
