"""What players are told of the corrections that staff make."""

from django.utils.translation import gettext as _

from casino.languages.sentences import sentence
from casino.money import Cents, format_money


@sentence
def balance_adjusted(*, change: Cents) -> str:
    message = _("We corrected your balance by %(change)s.")
    return message % {"change": format_money(change, signed=True)}


@sentence
def round_voided(*, change: Cents) -> str:
    message = _("We voided one of your rounds, which changed your balance by %(change)s.")
    return message % {"change": format_money(change, signed=True)}
