"""The cashier's queue: deposits that wait for their money, and withdrawals that wait to be paid."""

from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpResponse

from backoffice import cashier
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.payouts.queue import RecordAccount, RecordFailure, batch_cautions
from backoffice.desk.stale import Facts
from backoffice.models import Right
from casino.forms import MoneyField
from casino.money import format_money
from wallet.bank.references import references_in
from wallet.models import Payment
from wallet.payouts import attempts
from wallet.pending import UNSETTLED

Kind, Status = Payment.Kind, Payment.Status

_DONE_BEFORE = "This was recorded already, so nothing has changed."


class _Settle(Action[Payment]):
    right = Right.MOVE_MONEY

    def about(self) -> str:
        payment = self.subject
        return f"{payment} of {format_money(payment.amount)}, for {payment.player}"

    def back(self) -> str:
        return list_url(Payment)


class ConfirmDeposit(_Settle):
    title = "Confirm the deposit"
    explanation = "The money has arrived. It is credited if it is on time and in full."

    class Form(forms.Form):
        received = MoneyField(
            label="Amount received", min_value=1, help_text="Copy it from the bank’s statement."
        )

    def applies(self) -> bool:
        return (self.subject.kind, self.subject.status) == (Kind.DEPOSIT, Status.PENDING)

    def perform(self, answers: dict[str, Any]) -> str:
        if cashier.confirm_deposit(actor=self.actor, payment=self.subject, **answers):
            return f"{self.about()}, is credited."
        return _DONE_BEFORE


class RejectDeposit(_Settle):
    title = "Reject the deposit"
    explanation = (
        "The money came late, during a break or in another amount. Send it back first, and then "
        "record it here."
    )
    is_grave = True

    class Form(forms.Form):
        sent_back = MoneyField(label="Amount sent back")
        reason = TextField()

    def applies(self) -> bool:
        payment = self.subject
        return payment.kind == Kind.DEPOSIT and payment.status in UNSETTLED

    def perform(self, answers: dict[str, Any]) -> str:
        if cashier.reject_deposit(actor=self.actor, payment=self.subject, **answers):
            return f"{self.about()}, is rejected."
        return _DONE_BEFORE


class PayWithdrawal(_Settle):
    title = "Mark as paid"
    explanation = "The amount has left the player’s balance. Send it, and then record it here."

    class Form(forms.Form):
        reason = forms.CharField(label="The bank’s reference", required=False, max_length=200)

    def applies(self) -> bool:
        return self.subject.is_waiting_withdrawal and not self.subject.is_being_checked

    def facts(self) -> Facts:
        to = attempts.standing_payout(self.subject) or attempts.destination_of(self.subject)
        return {
            **super().facts(),
            "batch": getattr(to, "batch", None),
            "payout_account": to and f"{to.holder}, {to.masked_account}",
        }

    def cautions(self) -> list[str]:
        return batch_cautions(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        if cashier.pay_withdrawal(actor=self.actor, payment=self.subject, **answers):
            return f"{self.about()}, is marked as paid."
        return _DONE_BEFORE


def payment_page(request: StaffRequest, payment: Payment) -> HttpResponse:
    events = payment.player.audit_events.filter(target__endswith=payment.reference).select_related(
        "actor"
    )
    return show(request, "payment", str(payment), payment=payment, events=events.order_by("at"))


class Payments(DeskList[Payment]):
    right = Right.READ_BOOKS
    title = "Payments"
    explanation = (
        "Bank transfers wait here until Finance confirms or pays them. "
        "Play money is settled at once, and is listed under Completed."
    )
    nothing = "No such payment is waiting."
    pages = {"change": payment_page}
    row_actions = {
        "confirm": ConfirmDeposit,
        "reject": RejectDeposit,
        "pay": PayWithdrawal,
        "failed": RecordFailure,
        "account": RecordAccount,
    }
    list_display = [
        column("Reference", "reference"),
        column("Kind", "kind", cells.sentence),
        cells.PLAYER,
        column("Amount", "amount", cells.amount, sorts=True),
        column("Asked", "created_at", cells.when, sorts=True),
        column("Lapses", "lapses_at", cells.when),
        column("Status", "status", cells.badge),
    ]
    list_filter = [
        field_filter("status", "status", Status.choices, default=Status.PENDING),
        field_filter("kind", "kind", Kind.choices),
    ]
    list_select_related = ["player"]
    ordering = ["-created_at"]
    search_help_text = "A payment’s reference, or a player’s name, e-mail address or birth date."

    def matching(self, term: str) -> Q:
        return Q(reference__in=references_in(term))
