"""What waits to be paid, the site's own account, and what Finance does about one payout."""

from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpResponse, HttpResponseBase
from django.urls import reverse

from backoffice.desk.actions import Action, TextField
from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.payouts import accounts, batches, bounces, waiting
from backoffice.roles import may
from wallet.bank.references import Named
from wallet.models import Payment, PayoutBatch, SiteAccount
from wallet.payouts import attempts
from wallet.payouts.accounts import account_of, check_site_has_bank


class AccountForm(forms.Form):
    holder = forms.CharField(label="Account holder", max_length=140)
    iban = forms.CharField(label="IBAN", required=False, max_length=80)
    account_number = forms.CharField(
        required=False, max_length=80, help_text="Only for an account that has no IBAN."
    )
    bank_code = forms.CharField(
        required=False,
        max_length=80,
        help_text="The BIC, which an IBAN can do without, or the bank’s national code.",
    )
    reason = TextField(help_text="It goes in the audit log.")


class _OfTheSite(Action[SiteAccount]):
    right = Right.MOVE_MONEY

    def about(self) -> str:
        return ""

    def back(self) -> str:
        return reverse("admin:payouts")


class SetSiteAccount(_OfTheSite):
    title = "Set the site’s account"
    explanation = (
        "Players are told to send their deposits here, in place of what FAIRWHEEL_BANK_DETAILS "
        "says, and new batches are paid from it."
    )
    Form = AccountForm

    def initial(self) -> dict[str, Any]:
        now = self.subject
        number = "iban" if now.is_iban else "account_number"
        return {"holder": now.holder, number: now.account, "bank_code": now.bank_code}

    def facts(self) -> Facts:
        now = SiteAccount.objects.first() or SiteAccount()
        return {"the_account": f"{now.holder} {now.masked_account} {now.bank_code}".strip()}

    def perform(self, answers: dict[str, Any]) -> str:
        account = accounts.set_site_account(actor=self.actor, **answers)
        return f"The site’s account is now {account.masked_account}."


class ConfirmChecked(_OfTheSite):
    title = "Confirm the check against the bank"
    explanation = (
        "Import the statements from after the backup was taken, and look in the bank for files "
        "that it has yet to pay. Mark each payout that is paid, or on its way, as paid. Any other "
        "would be paid a second time."
    )
    is_grave = True

    class Form(forms.Form):
        is_checked = forms.BooleanField(label="I have checked every waiting payout at the bank")
        reason = TextField(label="What you checked", help_text="It goes in the audit log.")

    def perform(self, answers: dict[str, Any]) -> str:
        waiting.confirm_checked(actor=self.actor, reason=answers["reason"])
        return "Batches can be made again."


class RecordAccount(Action[Payment]):
    right = Right.MOVE_MONEY
    title = "Record the owner’s account"
    explanation = (
        "The account is closed. Its owner can give a bank account after signing in with their "
        "password. If they cannot, check who they are and record it here. They are e-mailed."
    )
    Form = AccountForm

    def applies(self) -> bool:
        return self.subject.is_waiting_withdrawal and bool(self.subject.player.closed_at)

    def facts(self) -> Facts:
        account = account_of(self.subject.player)
        return {"the_account": account and account.masked_account}

    def perform(self, answers: dict[str, Any]) -> str:
        accounts.record_for_closed(actor=self.actor, player=self.subject.player, **answers)
        return f"The payout account of {self.subject.player} is recorded."


class RecordFailure(Action[Any]):
    """For a withdrawal or a return."""

    right = Right.MOVE_MONEY
    title = "The bank did not deliver it"
    explanation = (
        "It waits to be paid again, and the player is told. Be sure that the bank refused it or "
        "sent it back: otherwise it is paid twice."
    )
    is_grave = True

    def applies(self) -> bool:
        owed = self.subject
        if settings.CASHIER != "bank" or getattr(owed, "kind", "") == Payment.Kind.DEPOSIT:
            return False
        payout = attempts.standing_payout(owed)
        return owed.status == Payment.Status.COMPLETED or bool(payout and payout.has_left)

    def facts(self) -> Facts:
        return {**super().facts(), "payout": attempts.standing_payout(self.subject)}

    def perform(self, answers: dict[str, Any]) -> str:
        check_site_has_bank()
        bounces.record_failure(actor=self.actor, owed=self.subject, **answers)
        return f"{self.subject} waits to be paid again."


def batch_cautions(owed: Named) -> list[str]:
    """For whoever is about to pay it by hand."""
    if (payout := attempts.standing_payout(owed)) and payout.batch:
        return [f"It is in {payout.batch}. Do not send it by hand as well."]
    restored = "The site was restored from a backup. Look in the bank before you send this."
    return [restored] * bool(waiting.unchecked_restore())


@reading(Right.READ_BOOKS)
def payouts_page(request: StaffRequest) -> HttpResponse:
    check_site_has_bank()
    everything = waiting.oldest_first()
    return show(
        request,
        "payouts/queue",
        "Payouts",
        waiting=everything,
        can_batch=not batches.obstacle() and any(not each.obstacle for each in everything),
        restore=waiting.unchecked_restore(),
        site_account=SiteAccount.objects.first(),
        to_approve=PayoutBatch.objects.filter(status=PayoutBatch.Status.WAITING).order_by("pk"),
        is_finance=may(request.user, Right.MOVE_MONEY),
    )


def set_site_account(request: StaffRequest) -> HttpResponseBase:
    check_site_has_bank()
    return SetSiteAccount(request, SiteAccount.objects.first() or SiteAccount()).respond()


def confirm_checked(request: StaffRequest) -> HttpResponseBase:
    check_site_has_bank()
    return ConfirmChecked(request, SiteAccount()).respond()
