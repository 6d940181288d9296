"""The ledger, for reading: all transfers, and one player's statement."""

from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from backoffice import proposals
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.approvals import proposed
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.desk.stale import Facts
from backoffice.models import Proposal, Right
from backoffice.search import as_uuid
from casino import audit_log
from casino.days import DaysForm
from casino.forms import MoneyField
from casino.models import Player
from casino.paging import page_of
from fairness.models import Void
from wallet.bank.references import references_in
from wallet.models import Payment, Transfer
from wallet.statement import Statement, with_bank_references

_OF_ROUNDS = (Transfer.Kind.STAKE, Transfer.Kind.HOUSE, Transfer.Kind.RETURN, Transfer.Kind.VOID)


class ProposeAdjustment(Action[Player]):
    right = Right.MOVE_MONEY
    title = "Propose an adjustment"
    explanation = (
        "No money moves until a colleague in Finance approves. The player is then told of the "
        "amount. An adjustment gives no allowance under a limit back."
    )

    class Form(forms.Form):
        sign = forms.TypedChoiceField(
            label="Direction",
            choices=[(1, "Credit the player"), (-1, "Debit the player")],
            coerce=int,
            widget=forms.RadioSelect,
        )
        amount = MoneyField(min_value=1)
        reason = TextField()

    def facts(self) -> Facts:
        """A colleague may have answered the same complaint."""
        adjustments = self.subject.proposals.filter(kind=Proposal.Kind.ADJUSTMENT)
        return {"last_adjustment_proposed": adjustments.order_by("proposed_at").last()}

    def perform(self, answers: dict[str, Any]) -> str:
        answers["amount"] *= answers.pop("sign")
        return proposed(
            proposals.propose_adjustment(actor=self.actor, player=self.subject, **answers)
        )

    def back(self) -> str:
        return url_of(self.subject, "statement")


def _voided(**filters: Any) -> set[str]:
    """The references of void rounds. Each void takes two people, so there are few."""
    return set(map(str, Void.objects.filter(**filters).values_list("round_id", flat=True)))


def statement_page(request: StaffRequest, player: Player) -> HttpResponse:
    audit_log.record(actor=request.user, action="statement_viewed", player=player)
    days = DaysForm(request.GET)
    found = {}
    if days.is_valid():
        statement = Statement(player, *days.moments())
        transfers = page_of(statement.transfers(), request, by="-number", size=50)
        found = {
            "totals": statement.totals(),
            "transfers": transfers,
            "rows": list(with_bank_references(transfers.items)),
            "of_rounds": _OF_ROUNDS,
            "voided": _voided(round__player=player),
        }
    return show(request, "player/statement", str(player), player=player, days=days, **found)


class Transfers(DeskList[Transfer]):
    right = Right.READ_BOOKS
    title = "Ledger"
    explanation = "Every movement of money. Nobody can change or delete one."
    list_filter = [field_filter("kind", "kind", Transfer.Kind.choices)]
    list_select_related = ["player"]
    ordering = ["-created_at"]
    search_help_text = "A transfer’s reference, or a player’s name, e-mail address or birth date."

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        voided = _voided()

        @admin.display(description="Kind")
        def kind(transfer: Transfer) -> str:
            is_undone = transfer.reference in voided and transfer.kind != Transfer.Kind.VOID
            name = cells.sentence(transfer.kind)
            return cells.joined([name, cells.badge("void")]) if is_undone else name

        return [
            column("Time", "created_at", cells.exactly, sorts=True),
            cells.PLAYER,
            column("No.", "number"),
            kind,
            column("From", "source"),
            column("To", "target"),
            column("Amount", "amount", cells.amount),
            column("Balance after", "balance_after", cells.amount),
            column("Reference", "reference"),
        ]

    def get_search_results(self, request: Any, queryset: Any, search_term: str) -> Any:
        if reference := as_uuid(search_term):
            return queryset.filter(reference=str(reference)), False
        if paid := Payment.objects.filter(reference__in=references_in(search_term[:200])):
            return queryset.filter(reference__in=[str(each.pk) for each in paid]), False
        return super().get_search_results(request, queryset, search_term)
