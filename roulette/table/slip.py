"""The bet slip, as it travels in the page: "17-20:1000,red:500"."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from casino.languages import formats
from roulette.rules.bets import Bet, SpotEntry, expand, total
from roulette.rules.edge import house_edge
from roulette.rules.settlement import ZeroRule, returns
from roulette.rules.spots import SPOTS

Stakes = Mapping[str, int]
"""Cents by spot id. In a step of the undo history, a negative amount was taken off."""

_ENTRY = re.compile(r"([a-z0-9-]{1,20}):(-?[1-9][0-9]{0,12})")
# The history goes to and fro with every click, so its oldest steps are dropped.
_HISTORY_CHARACTERS = 6_000


class UnreadableSlip(ValueError):
    """Text that no table page wrote."""


def write(stakes: Stakes) -> str:
    return ",".join(f"{spot}:{stake}" for spot, stake in stakes.items())


def read(text: str, *, signed: bool = False) -> Stakes:
    stakes: Counter[str] = Counter()
    for entry in filter(None, text.split(",")):
        match = _ENTRY.fullmatch(entry)
        if not match or match[1] not in SPOTS or (int(match[2]) < 0 and not signed):
            raise UnreadableSlip(entry)
        stakes[match[1]] += int(match[2])
    return dict(stakes)


def stakes_of(bets: Iterable[Bet]) -> Stakes:
    return {bet.spot.id: bet.stake for bet in bets}


def added(stakes: Stakes, step: Stakes) -> Stakes:
    sums = Counter(stakes)
    sums.update(step)
    return dict(+sums)


@dataclass(frozen=True, slots=True)
class Slip:
    stakes: Stakes = field(default_factory=dict)
    steps: tuple[Stakes, ...] = ()

    @classmethod
    def read(cls, text: str, history: str = "") -> "Slip":
        return cls(read(text), tuple(read(step, signed=True) for step in history.split()))

    @property
    def text(self) -> str:
        return write(self.stakes)

    @property
    def history(self) -> str:
        text = " " + " ".join(map(write, self.steps))
        return text[-_HISTORY_CHARACTERS:].partition(" ")[2]

    @property
    def entries(self) -> list[SpotEntry]:
        return [SpotEntry(spot, stake) for spot, stake in self.stakes.items()]

    @property
    def bets(self) -> tuple[Bet, ...]:
        return expand(self.entries)

    @property
    def total(self) -> int:
        return sum(self.stakes.values())

    def after(self, step: Stakes) -> "Slip":
        return Slip(added(self.stakes, step), (*self.steps, step)) if step else self


@dataclass(frozen=True, slots=True)
class Odds:
    ahead: int
    """How many of the 37 numbers return more than the whole stake."""
    best: int
    """The best net result, which is a loss where every number is covered."""
    expected_loss: Fraction

    @property
    def percent(self) -> str:
        return formats.percent(self.ahead / 37, 1)

    @property
    def expected_cents(self) -> int:
        return round(self.expected_loss)


def odds(slip: Slip, zero_rule: ZeroRule) -> Odds:
    bets = slip.bets
    staked = total(bets)
    nets = [amount - staked for amount in returns(bets, zero_rule)]
    loss = sum((bet.stake * house_edge(bet.spot, zero_rule) for bet in bets), Fraction())
    return Odds(ahead=sum(net > 0 for net in nets), best=max(nets), expected_loss=loss)
