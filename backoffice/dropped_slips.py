"""Slips that were not played at their close, as staff are told of them."""

from django.db.models import QuerySet

from backoffice.changes import sentence
from backoffice.table_names import table_name
from casino.models import Player
from casino.money import Cents, format_money
from fairness.models import Slip
from roulette.rules.bets import SpotEntry, expand
from roulette.rules.settlement import ZeroRule, returned, settle_bet

__all__ = ["described", "dropped_slips_of", "would_have_paid"]


def dropped_slips_of(player: Player) -> QuerySet[Slip]:
    return player.slips.filter(status=Slip.Status.DROPPED).select_related("spin")


def would_have_paid(slip: Slip) -> Cents | None:
    """None unless it was dropped, and its spin has a number."""
    if slip.status != Slip.Status.DROPPED or (number := slip.spin.number) is None:
        return None
    bets = expand(SpotEntry(spot, stake) for spot, stake in slip.stakes.items())
    return returned(settle_bet(bet, number, ZeroRule.NONE) for bet in bets)


def described(slip: Slip) -> str:
    return (
        f"A slip of {format_money(slip.staked)} at {table_name(slip.spin.table)} was dropped at "
        f"the close: {sentence(slip.reason).lower()}"
    )
