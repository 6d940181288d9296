"""The table's rules, as sentences for the player."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.text import Truncator

from casino.money import format_money
from casino.refusals import Refusal
from roulette.rules.bets import Rule, RuleBroken
from roulette.rules.spots import SPOTS

_SENTENCES = {
    Rule.NO_BETS: "Place a bet first.",
    Rule.UNKNOWN_SPOT: "This table has no bet called “{name}”.",
    Rule.BELOW_MINIMUM: "The minimum on {spots} is {money}.",
    Rule.ABOVE_SPOT_MAXIMUM: "The maximum on {spots} is {money}.",
    Rule.ABOVE_TABLE_MAXIMUM: "The maximum on one spin at this table is {money}.",
    Rule.TOO_MANY_SPOTS: "This table takes bets on at most {limit} spots in one spin.",
    Rule.CONFLICTING_BETS: "This table does not take bets on {spots} together.",
    Rule.ODD_STAKE: "A stake on {spots} can be halved, so it must be an even number of cents.",
}


class BetsRefused(Refusal):
    def __init__(self, broken: RuleBroken) -> None:
        self.code = broken.rule.value
        details: dict[str, Any] = {}
        if broken.spots:
            details["spot"] = Truncator(broken.spots[-1]).chars(64)
        if len(broken.spots) > 1:
            details["spots"] = list(broken.spots)
        if broken.limit is not None:
            details["limit"] = broken.limit
        message = _SENTENCES[broken.rule].format(
            name=details.get("spot"),
            spots=" and ".join(SPOTS[id].label for id in broken.spots if id in SPOTS),
            money=format_money(broken.limit or 0),
            limit=broken.limit,
        )
        super().__init__(message, **details)


class TableClosed(Refusal):
    code = "table_closed"
    message = "This table is closed."


@contextmanager
def rules_enforced() -> Iterator[None]:
    """Turn what the pure rules raise into a refusal."""
    try:
        yield
    except RuleBroken as broken:
        raise BetsRefused(broken) from None
