"""Call bets: shorthand for chips on several spots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from roulette.rules.spots import SPOTS, Kind
from roulette.rules.wheel import NUMBERS, neighbours

NEIGHBOUR_REACHES = range(1, 10)
DEFAULT_REACH = 2

_ANNOUNCED = {
    "voisins": "0-2-3 0-2-3 4-7 12-15 18-21 19-22 25-26-28-29 25-26-28-29 32-35",
    "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
    "orphelins": "1 6-9 14-17 17-20 31-34",
    "orphelins-plein": "1 6 9 14 17 20 31 34",
    "jeu-zero": "0-3 12-15 26 32-35",
}


@dataclass(frozen=True, slots=True)
class Call:
    id: str
    chips: Mapping[str, int]
    """How many chips go on each spot, by the spot's id."""

    @property
    def size(self) -> int:
        return sum(self.chips.values())

    @property
    def numbers(self) -> frozenset[int]:
        return frozenset(number for spot in self.chips for number in SPOTS[spot].numbers)


def _call(name: str, spots: Iterable[str | int]) -> Call:
    return Call(name, Counter(map(str, spots)))


def _finales() -> Iterator[Call]:
    for digit in range(10):
        ending = range(digit, 37, 10)
        yield _call(f"finale-{digit}", ending)
        yield _call(
            f"finale-{digit}-{digit + 3}", (f"{n}-{n + 3}" if n + 3 <= 36 else n for n in ending)
        )


def _colour_splits() -> Iterator[Call]:
    splits = [spot for spot in SPOTS.values() if spot.kind is Kind.SPLIT]
    for name in ("red", "black"):
        yield _call(f"{name}-splits", (s.id for s in splits if s.numbers <= SPOTS[name].numbers))


def _complete(number: int) -> Call:
    holding = (spot for spot in SPOTS.values() if spot.inside and number in spot.numbers)
    return Call(f"complete-{number}", {spot.id: len(spot.numbers) for spot in holding})


def _all_calls() -> Iterator[Call]:
    yield from (_call(name, spots.split()) for name, spots in _ANNOUNCED.items())
    yield from _finales()
    yield from _colour_splits()
    for number in NUMBERS:
        yield _complete(number)
        for reach in NEIGHBOUR_REACHES:
            yield _call(f"neighbours-{number}-{reach}", neighbours(number, reach))


CALLS: Mapping[str, Call] = {call.id: call for call in _all_calls()}


def find_call(name: str) -> Call | None:
    name = name.lower()
    if name.startswith("neighbours-") and name.count("-") == 1:
        name = f"{name}-{DEFAULT_REACH}"
    return CALLS.get(name)
