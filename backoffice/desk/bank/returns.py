"""Money that goes back to its payer."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse

from backoffice.bank import lines
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.bank.lists import BankList, amount
from backoffice.desk.cells import column
from backoffice.desk.lists import field_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.payouts.queue import RecordFailure, batch_cautions
from backoffice.models import Right
from backoffice.roles import may
from wallet.bank.amounts import format_amount
from wallet.bank.references import references_in
from wallet.models import BankReturn

Status = BankReturn.Status


class PayReturn(Action[BankReturn]):
    right = Right.MOVE_MONEY
    title = "Mark as paid"
    explanation = (
        "Pay it with its own reference, and the next statement marks it as paid. "
        "Or record here that it has been paid."
    )

    class Form(forms.Form):
        reason = forms.CharField(label="The bank’s reference", required=False, max_length=200)

    def about(self) -> str:
        return f"{self.subject} of {format_amount(self.subject.amount, self.subject.currency)}"

    def applies(self) -> bool:
        return self.subject.status == Status.PENDING

    def cautions(self) -> list[str]:
        return batch_cautions(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        if lines.pay_return(actor=self.actor, bank_return=self.subject, **answers):
            return f"{self.about()} is marked as paid."
        return "This was recorded already, so nothing has changed."

    def back(self) -> str:
        return list_url(BankReturn)


def return_page(request: StaffRequest, bank_return: BankReturn) -> HttpResponse:
    return show(
        request,
        "bank/return",
        str(bank_return),
        bank_return=bank_return,
        is_finance=may(request.user, Right.MOVE_MONEY),
    )


class Returns(BankList[BankReturn]):
    title = "Money sent back"
    explanation = "Transfers that could not be credited, and go back to where they came from."
    nothing = "No such money waits to go back."
    pages = {"change": return_page}
    row_actions = {"pay": PayReturn, "failed": RecordFailure}
    list_display = [
        column("Reference", "reference"),
        amount,
        column("To", "name"),
        column("Account", "masked_account"),
        column("Decided", "created_at", cells.when, sorts=True),
        column("Status", "status", cells.badge),
    ]
    list_filter = [field_filter("status", "status", Status.choices, default=Status.PENDING)]
    ordering = ["-created_at"]
    search_help_text = "Its reference, or the name of the payer or the player."

    def matching(self, term: str) -> Q:
        return Q(reference__in=references_in(term)) | Q(name__icontains=term)
