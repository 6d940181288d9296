"""A shared table's spins, each with what became of every slip."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse

from backoffice.audit.shared_tables import check_spin
from backoffice.desk import cells
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.shared.by_table import TableFilter, table_column
from backoffice.dropped_slips import would_have_paid
from backoffice.models import Right
from backoffice.search import as_uuid, players_matching
from backoffice.table_names import table_name
from casino import audit_log
from casino.money import Cents
from fairness.models import Round, SharedSpin, Slip

__all__ = ["Spins"]

_DROPPED = Slip.objects.filter(status=Slip.Status.DROPPED)


@dataclass(frozen=True)
class Line:
    slip: Slip
    round: Round | None
    would_have_paid: Cents | None


def spin_page(request: StaffRequest, spin: SharedSpin) -> HttpResponse:
    audit_log.record(actor=request.user, action="spin_viewed", target=spin)
    rounds = {round.player_id: round for round in spin.rounds.select_related("void")}
    lines = [
        Line(slip, rounds.get(slip.player_id), would_have_paid(slip))
        for slip in spin.slips.select_related("player", "receipt").order_by("pk")
    ]
    here = SharedSpin.objects.filter(table=spin.table).order_by("pk")
    return show(
        request,
        "shared/spin",
        f"Spin {spin.nonce} at {table_name(spin.table)}",
        spin=spin,
        problems=check_spin(spin),
        lines=lines,
        staked=sum(round.staked for round in rounds.values()),
        returned=sum(round.returned for round in rounds.values()),
        earlier=here.filter(pk__lt=spin.pk).last(),
        later=here.filter(pk__gt=spin.pk).first(),
    )


class Spins(DeskList[SharedSpin]):
    right = Right.READ_ROUNDS
    title = "Shared spins"
    explanation = "Open a spin to see it rechecked, with its rounds and the slips that it dropped."
    pages = {"change": spin_page}
    list_filter = [
        TableFilter,
        choice_filter(
            "only",
            "slips",
            {"dropped": ("With a dropped slip", Q(pk__in=_DROPPED.values("spin")))},
        ),
    ]
    ordering = ["-pk"]
    player_field = None
    search_help_text = "A seed’s hash, a round’s id, or a player’s name or e-mail address."

    def get_queryset(self, request: HttpRequest) -> QuerySet[SharedSpin]:
        dropped = _DROPPED.filter(spin=OuterRef("pk")).values("spin").annotate(count=Count("*"))
        return SharedSpin.objects.annotate(dropped=Subquery(dropped.values("count")))

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [
            "closed",
            table_column(),
            column("Nonce", "nonce"),
            column("Number", "number"),
            column("Players", "players"),
            column("On the layout", "stakes", lambda stakes: cells.amount(sum(stakes.values()))),
            column("Dropped slips", "dropped"),
        ]

    def matching(self, term: str) -> Q:
        if id := as_uuid(term):
            return Q(pk__in=Round.objects.filter(pk=id).values("spin"))
        theirs = Slip.objects.filter(player__in=players_matching(term)).values("spin")
        return Q(pk__in=theirs) | Q(server_seed_hash=term.lower().replace("\0", ""))

    @admin.display(description="Closed")
    def closed(self, spin: SharedSpin) -> str:
        if spin.closed_at is None:
            return "Still open" if spin.closes_at else "Not begun"
        is_cancelled = spin.status == SharedSpin.Status.CANCELLED
        return cells.exactly(spin.closed_at) + (" (cancelled)" if is_cancelled else "")
