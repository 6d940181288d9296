"""Why a chip was not placed, as a sentence for the player."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from casino.languages.formats import listed
from casino.money import format_money
from roulette.names import spot_name
from roulette.rules.spots import SPOTS
from roulette.table.editing import Objection, Reason

_SENTENCES = {
    Reason.ADJUSTED: _("Bet adjusted: %(money)s went on %(spots)s."),
    Reason.MAXIMUM: _("Maximum reached: %(money)s on %(spots)s."),
    Reason.TOO_MANY_SPOTS: ngettext_lazy(
        "Maximum reached: %(count)s spot on one spin.",
        "Maximum reached: %(count)s spots on one spin.",
        "count",
    ),
    Reason.MINIMUM: _("Minimum not reached: %(money)s on %(spots)s."),
    Reason.CONFLICT: _("Conflicting bet: this table does not take %(spots)s together."),
    Reason.NOT_OFFERED: _("This table does not offer %(spots)s."),
    Reason.ODD_CENTS: _("The stake on %(spots)s could not be halved into whole cents."),
    Reason.NOT_ENOUGH_MONEY: _("Not enough money: that bet takes %(money)s."),
    Reason.NOT_ENOUGH_FOR_MINIMUM: _("Not enough for the minimum of %(money)s."),
    Reason.NO_MONEY: _("No money left to bet."),
}
_TABLE_MAXIMUM = _("Maximum reached: %(money)s on one spin.")


def sentence(objection: Objection) -> str:
    of_the_table = objection.reason is Reason.MAXIMUM and not objection.names
    return (_TABLE_MAXIMUM if of_the_table else _SENTENCES[objection.reason]) % {
        "spots": listed([spot_name(SPOTS[spot]) for spot in objection.names]),
        "money": format_money(objection.amount or 0, short=True),
        "count": objection.amount,
    }


def wants_cashier(objection: Objection) -> bool:
    return objection.reason in (Reason.NO_MONEY, Reason.NOT_ENOUGH_FOR_MINIMUM)
