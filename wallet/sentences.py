"""What the wallet's notices say."""

from django.utils.translation import gettext_lazy as _

from casino.languages.sentences import sentence
from casino.money import Cents, format_money

SUBJECTS = {"deposit": _("Your deposit"), "withdrawal": _("Your withdrawal")}
PAYOUT_ACCOUNT = _("Your payout account")

_ENDINGS = {
    ("deposit", "completed"): _(
        "Your deposit of %(amount)s (%(reference)s) has arrived, and is in your balance."
    ),
    ("deposit", "rejected"): _(
        "Your deposit of %(amount)s (%(reference)s) could not be accepted. The money was sent back."
    ),
    ("deposit", "lapsed"): _(
        "Your deposit of %(amount)s (%(reference)s) has lapsed. Please do not send the money."
    ),
    ("withdrawal", "completed"): _("Your withdrawal of %(amount)s (%(reference)s) has been paid."),
}


@sentence
def payment_ended(*, kind: str, status: str, amount: Cents, reference: str) -> str:
    return _ENDINGS[kind, status] % {"amount": format_money(amount), "reference": reference}


@sentence
def deposit_goes_back(*, amount: Cents, reference: str) -> str:
    return _(
        "Your deposit of %(amount)s (%(reference)s) could not be accepted. We will send the money "
        "back, and tell you when we have."
    ) % {"amount": format_money(amount), "reference": reference}


@sentence
def return_paid(*, reference: str) -> str:
    return _(
        "We have sent back a transfer of yours that we could not accept. On your bank statement, "
        "it has the reference %(reference)s."
    ) % {"reference": reference}


@sentence
def payout_account_given(*, ending: str) -> str:
    return _(
        "Your withdrawals now go to the account that ends in %(ending)s. If you did not ask for "
        "this, change your password and tell the site’s staff at once."
    ) % {"ending": ending}


@sentence
def payout_account_wanted(*, amount: Cents) -> str:
    return _("Tell us which bank account to pay your withdrawal of %(amount)s to.") % {
        "amount": format_money(amount)
    }


@sentence
def withdrawal_bounced(*, reference: str) -> str:
    return _(
        "The bank could not deliver your withdrawal %(reference)s. It is still yours, and waits "
        "to be paid again. Please check your payout account."
    ) % {"reference": reference}


@sentence
def return_bounced(*, reference: str) -> str:
    return _(
        "The bank could not deliver the money that we sent back to you (%(reference)s). It waits "
        "to be sent again. Please contact the site’s staff."
    ) % {"reference": reference}
