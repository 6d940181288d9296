"""Accounts that are held because they resemble another."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse

from backoffice import interventions, proposals
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.approvals import proposed
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.models import Proposal, Right
from backoffice.search import players_matching
from casino import audit_log
from casino.lock import time_for
from casino.models import Player
from casino.money import format_money
from responsible_gaming.bars import breaks_at
from responsible_gaming.models import IdentityMatch
from wallet.ledger import wallet_of

Status = IdentityMatch.Status


def _open_proposal(match: IdentityMatch) -> Proposal | None:
    return proposals.open_proposal(match.player, Proposal.Kind.CLEAR_MATCH, match.pk)


class _Decide(Action[IdentityMatch]):
    right = Right.PROTECT_PLAYERS

    def about(self) -> str:
        return f"{self.subject.player} resembles {self.subject.other}."


class Confirm(_Decide):
    title = "It is the same person"
    button = "Keep the hold"
    explanation = "The account stays held, and can only withdraw."
    is_grave = True

    def applies(self) -> bool:
        return self.subject.status == Status.OPEN

    def perform(self, answers: dict[str, Any]) -> str:
        interventions.confirm_match(actor=self.actor, match=self.subject, **answers)
        return f"{self.subject.player} stays held."


class ProposeClearing(_Decide):
    title = "It need not be held"
    button = "Propose to clear"
    explanation = "The hold ends when a colleague in Compliance approves."

    def applies(self) -> bool:
        return self.subject.status != Status.CLEARED and not _open_proposal(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        match = self.subject
        return proposed(interventions.propose_clearing(actor=self.actor, match=match, **answers))


def _facts(player: Player) -> dict[str, str]:
    standing = [str(each) for each in breaks_at(player, time_for(player))]
    return {
        "First name": player.first_name,
        "Last name": player.last_name,
        "Born": cells.day(player.date_of_birth),
        "E-mail address": player.email,
        "Joined": cells.when(player.date_joined),
        "Last sign-in": cells.when(player.last_login) or "Never",
        "Balance": format_money(wallet_of(player).balance),
        "Breaks in force": "; ".join(standing) or "None",
        "Closed": cells.when(player.closed_at) or "No",
    }


def match_page(request: StaffRequest, match: IdentityMatch) -> HttpResponse:
    for player in (match.player, match.other):
        audit_log.record(actor=request.user, action="match_viewed", player=player, target=match)
    held, other = _facts(match.player), _facts(match.other)
    return show(
        request,
        "match",
        f"Is {match.player} the same person as {match.other}?",
        match=match,
        rows=[(name, held[name], other[name]) for name in held],
        proposal=_open_proposal(match),
    )


class Matches(DeskList[IdentityMatch]):
    right = Right.READ_CASES
    title = "Identity matches"
    explanation = (
        "Each of these accounts resembles one that was on a break or closed. It cannot deposit or "
        "play until it is cleared, and its owner is not told why. An account that was there "
        "before a time-out or suspension is held only while that lasts."
    )
    nothing = "No such match is waiting."
    pages = {"change": match_page}
    row_actions = {"confirm": Confirm, "clear": ProposeClearing}
    list_display = [
        column("Held account", "player"),
        column("Resembles", "other"),
        column("Because of", "ground", lambda code: IdentityMatch.Ground(code).label),
        column(
            "Held", "is_temporary", lambda is_so: "During a break" if is_so else "Until cleared"
        ),
        column("Found", "found_at", cells.when, sorts=True),
        column("Status", "status", cells.badge),
    ]
    list_filter = [field_filter("status", "status", Status.choices, default=Status.OPEN)]
    list_select_related = ["player", "other"]
    ordering = ["found_at"]

    def matching(self, term: str) -> Q:
        return Q(other__in=players_matching(term))
