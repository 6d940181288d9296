"""The ledger, for reading: all transfers, and one player's statement."""

from typing import Any

from django import forms
from django.http import HttpResponse

from backoffice import proposals
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.approvals import proposed
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.models import Right
from backoffice.search import as_uuid
from casino import audit_log
from casino.days import DaysForm
from casino.forms import MoneyField
from casino.models import Player
from casino.paging import page_of
from wallet.models import Transfer
from wallet.statement import Statement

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

    def perform(self, answers: dict[str, Any]) -> str:
        answers["amount"] *= answers.pop("sign")
        return proposed(
            proposals.propose_adjustment(actor=self.actor, player=self.subject, **answers)
        )

    def back(self) -> str:
        return url_of(self.subject, "statement")


def statement_page(request: StaffRequest, player: Player) -> HttpResponse:
    audit_log.record(actor=request.user, action="statement_viewed", player=player)
    days = DaysForm(request.GET)
    found = {}
    if days.is_valid():
        statement = Statement(player, *days.moments())
        transfers = page_of(statement.transfers(), request, by="-number", size=50)
        found = {"totals": statement.totals(), "transfers": transfers, "of_rounds": _OF_ROUNDS}
    return show(request, "player/statement", str(player), player=player, days=days, **found)


class Transfers(DeskList[Transfer]):
    right = Right.READ_BOOKS
    title = "Ledger"
    explanation = "Every movement of money. Nobody can change or delete one."
    list_display = [
        column("Time", "created_at", cells.exactly, sorts=True),
        cells.PLAYER,
        column("No.", "number"),
        column("Kind", "kind", cells.sentence),
        column("From", "source"),
        column("To", "target"),
        column("Amount", "amount", cells.amount),
        column("Balance after", "balance_after", cells.amount),
        column("Reference", "reference"),
    ]
    list_filter = [field_filter("kind", "kind", Transfer.Kind.choices)]
    list_select_related = ["player"]
    ordering = ["-created_at"]
    search_help_text = "A transfer’s reference, or a player’s name, e-mail address or birth date."

    def get_search_results(self, request: Any, queryset: Any, search_term: str) -> Any:
        if reference := as_uuid(search_term):
            return queryset.filter(reference=str(reference)), False
        return super().get_search_results(request, queryset, search_term)
