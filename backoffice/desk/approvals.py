"""The queue of proposals that wait for a second person."""

from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from backoffice import grounds, proposals, voids
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from backoffice.models import Proposal, Right
from casino.money import format_money
from wallet.ledger import wallet_of


def proposed(proposal: Proposal) -> str:
    """What to tell the person who has just proposed it."""
    if proposals.approvers(proposal).exists():
        return f"Proposed: {proposal}. It takes effect once a colleague approves it."
    return (
        f"Proposed: {proposal}. No second person can approve it yet: "
        f"an Operator has to give a colleague the {proposal.role} role."
    )


class _Decide(Action[Proposal]):
    def __init__(self, request: StaffRequest, subject: Proposal) -> None:
        super().__init__(request, subject)
        self.right = subject.right
        self.is_own = subject.proposed_by_id == self.actor.pk

    def about(self) -> str:
        return f"{self.subject}, for {self.subject.player}"


class Approve(_Decide):
    title = "Approve"
    explanation = "It takes effect at once, under both of your names."

    class Form(forms.Form):
        note = TextField(label="What you checked", required=False)

    def applies(self) -> bool:
        return self.subject.is_open and not self.is_own and not grounds.obstacle(self.subject)

    def facts(self) -> Facts:
        proposal = self.subject
        facts: dict[str, object] = {"since_it_was_proposed": grounds.news(proposal)}
        if proposal.kind == Proposal.Kind.VOID:
            owed = voids.owed_for(proposal.player.rounds.get(pk=proposal.subject))
            moved = max(owed, -wallet_of(proposal.player).balance)
            facts["a_void_would_move"] = format_money(moved, signed=True)
        return facts

    def cautions(self) -> list[str]:
        return [f"Since it was proposed: {each}." for each in grounds.news(self.subject)]

    def perform(self, answers: dict[str, Any]) -> str:
        proposals.approve(actor=self.actor, proposal=self.subject, **answers)
        return f"Approved, and in effect: {self.about()}."


class Reject(_Decide):
    explanation = "Nothing changes for the player."
    is_grave = True

    class Form(forms.Form):
        note = TextField(label="Why")

    def __init__(self, request: StaffRequest, subject: Proposal) -> None:
        super().__init__(request, subject)
        self.title = "Withdraw" if self.is_own else "Reject"

    def applies(self) -> bool:
        return self.subject.is_open

    def perform(self, answers: dict[str, Any]) -> str:
        proposals.reject(actor=self.actor, proposal=self.subject, **answers)
        return f"{self.subject.get_status_display()}: {self.about()}."


def proposal_page(request: StaffRequest, proposal: Proposal) -> HttpResponse:
    is_void = proposal.kind == Proposal.Kind.VOID
    is_match = proposal.kind == Proposal.Kind.CLEAR_MATCH
    round = proposal.player.rounds.get(pk=proposal.subject) if is_void else None
    return show(
        request,
        "proposal",
        proposal.summary,
        proposal=proposal,
        obstacle=proposal.is_open and grounds.obstacle(proposal),
        approvers=proposals.approvers(proposal),
        balance=wallet_of(proposal.player).balance,
        round=round,
        match=proposal.player.matches.get(pk=proposal.subject) if is_match else None,
        owed=round and voids.owed_for(round),
    )


class Proposals(DeskList[Proposal]):
    right = Right.READ_PROPOSALS
    title = "Proposals"
    explanation = (
        "One person proposes and another approves: Finance for adjustments and voids, and "
        "Compliance for looser caps, ending suspensions, clearing identity matches and erasure. "
        "A looser cap for everyone is decided under “Caps for everyone”."
    )
    nothing = "No such proposal is waiting."
    pages = {"change": proposal_page}
    row_actions = {"approve": Approve, "reject": Reject}
    list_display = [
        column("Proposal", "summary"),
        cells.PLAYER,
        column("Reason", "reason", cells.excerpt),
        column("Proposed by", "proposed_by"),
        column("When", "proposed_at", cells.when, sorts=True),
        column("Approval by", "role"),
        column("Status", "status", cells.badge),
    ]
    list_filter = [
        field_filter("status", "status", Proposal.Status.choices, default=Proposal.Status.OPEN),
        field_filter("kind", "kind", Proposal.Kind.choices),
    ]
    list_select_related = ["player", "proposed_by"]
    ordering = ["-proposed_at"]
    search_help_text = "Words of the reason, or a player’s name, e-mail address or birth date."

    def get_queryset(self, request: HttpRequest) -> QuerySet[Proposal]:
        return proposals.visible_to(request.user).order_by(*self.ordering)

    def matching(self, term: str) -> Q:
        return Q(reason__icontains=term) | Q(summary__icontains=term)
