"""The table's rules, as sentences for the player."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.utils.text import Truncator
from django.utils.translation import gettext_lazy, ngettext_lazy

from casino.languages.formats import listed
from casino.money import format_money
from casino.refusals import Refusal
from roulette.names import spot_name
from roulette.rules.bets import Rule, RuleBroken
from roulette.rules.spots import SPOTS

_SENTENCES = {
    Rule.NO_BETS: gettext_lazy("Place a bet first."),
    Rule.UNKNOWN_SPOT: gettext_lazy("This table has no bet called “%(name)s”."),
    Rule.BELOW_MINIMUM: gettext_lazy("The minimum on %(spots)s is %(amount)s."),
    Rule.ABOVE_SPOT_MAXIMUM: gettext_lazy("The maximum on %(spots)s is %(amount)s."),
    Rule.ABOVE_TABLE_MAXIMUM: gettext_lazy("The maximum on one spin at this table is %(amount)s."),
    Rule.TOO_MANY_SPOTS: ngettext_lazy(
        "This table takes bets on at most %(limit)s spot in one spin.",
        "This table takes bets on at most %(limit)s spots in one spin.",
        "limit",
    ),
    Rule.CONFLICTING_BETS: gettext_lazy("This table does not take bets on %(spots)s together."),
    Rule.ODD_STAKE: gettext_lazy(
        "A stake on %(spots)s can be halved, so it must be an even number of cents."
    ),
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
        message = _SENTENCES[broken.rule] % {
            "name": details.get("spot"),
            "spots": listed([spot_name(SPOTS[id]) for id in broken.spots if id in SPOTS]),
            "amount": format_money(broken.limit or 0),
            "limit": broken.limit,
        }
        super().__init__(message, **details)


class TableClosed(Refusal):
    code = "table_closed"
    message = gettext_lazy("This table is closed.")


@contextmanager
def rules_enforced() -> Iterator[None]:
    """Turn what the pure rules raise into a refusal."""
    try:
        yield
    except RuleBroken as broken:
        raise BetsRefused(broken) from None
