"""What the wallet's notices say."""

from django.utils.translation import gettext_lazy as _

from casino.languages.sentences import sentence
from casino.money import Cents, format_money

SUBJECTS = {"deposit": _("Your deposit"), "withdrawal": _("Your withdrawal")}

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
