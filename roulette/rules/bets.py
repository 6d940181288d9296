"""From what a player asks for to the chips that lie on the layout."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from roulette.rules.calls import find_call
from roulette.rules.spots import SPOTS, Spot, find_spot

_POSITION = {spot: position for position, spot in enumerate(SPOTS)}


class Rule(StrEnum):
    """What a slip can get wrong, in the order in which it is checked."""

    NO_BETS = "no_bets"
    UNKNOWN_SPOT = "unknown_spot"
    BELOW_MINIMUM = "below_minimum"
    ABOVE_SPOT_MAXIMUM = "above_spot_maximum"
    ABOVE_TABLE_MAXIMUM = "above_table_maximum"
    TOO_MANY_SPOTS = "too_many_spots"
    CONFLICTING_BETS = "conflicting_bets"
    ODD_STAKE = "odd_stake"


class RuleBroken(Exception):
    def __init__(self, rule: Rule, *spots: str, limit: int | None = None) -> None:
        super().__init__(rule, *spots)
        self.rule = rule
        self.spots = spots
        self.limit = limit


@dataclass(frozen=True, slots=True)
class SpotEntry:
    spot: str
    stake: int


@dataclass(frozen=True, slots=True)
class CallEntry:
    call: str
    chip: int


Entry = SpotEntry | CallEntry


@dataclass(frozen=True, slots=True)
class Bet:
    """Everything that is staked on one spot."""

    spot: Spot
    stake: int


def expand(entries: Iterable[Entry]) -> tuple[Bet, ...]:
    """Expand calls and merge chips. The same chips give the same tuple, however entered."""
    stakes: Counter[str] = Counter()
    for entry in entries:
        if (entry.stake if isinstance(entry, SpotEntry) else entry.chip) < 1:
            raise ValueError(f"{entry} stakes less than a cent")
        stakes.update(_stakes_of(entry))
    return tuple(Bet(SPOTS[id], stakes[id]) for id in sorted(stakes, key=_POSITION.__getitem__))


def total(bets: Iterable[Bet]) -> int:
    return sum(bet.stake for bet in bets)


def _stakes_of(entry: Entry) -> dict[str, int]:
    if isinstance(entry, SpotEntry):
        if not (spot := find_spot(entry.spot)):
            raise RuleBroken(Rule.UNKNOWN_SPOT, entry.spot)
        return {spot.id: entry.stake}
    if not (call := find_call(entry.call)):
        raise RuleBroken(Rule.UNKNOWN_SPOT, entry.call)
    return {spot: count * entry.chip for spot, count in call.chips.items()}
