"""Why a chip was not placed, as a sentence for the player."""

from casino.money import format_money
from roulette.rules.spots import SPOTS
from roulette.table.editing import Objection, Reason

_SENTENCES = {
    Reason.ADJUSTED: "Bet adjusted: {money} went on {spots}.",
    Reason.MAXIMUM: "Maximum reached: {money} on {spots}.",
    Reason.TOO_MANY_SPOTS: "Maximum reached: {count} spots on one spin.",
    Reason.MINIMUM: "Minimum not reached: {money} on {spots}.",
    Reason.CONFLICT: "Conflicting bet: this table does not take {spots} together.",
    Reason.NOT_OFFERED: "This table does not offer {spots}.",
    Reason.ODD_CENTS: "The stake on {spots} could not be halved into whole cents.",
    Reason.NOT_ENOUGH_MONEY: "Not enough money: that bet takes {money}.",
    Reason.NOT_ENOUGH_FOR_MINIMUM: "Not enough for the minimum of {money}.",
    Reason.NO_MONEY: "No money left to bet.",
}


def sentence(objection: Objection) -> str:
    return _SENTENCES[objection.reason].format(
        spots=" and ".join(SPOTS[spot].label for spot in objection.names) or "one spin",
        money=format_money(objection.amount or 0, short=True),
        count=objection.amount,
    )


def wants_cashier(objection: Objection) -> bool:
    return objection.reason in (Reason.NO_MONEY, Reason.NOT_ENOUGH_FOR_MINIMUM)
