"""Every place on the layout where a chip can lie, derived from the grid of 12 streets by 3."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from roulette.rules.wheel import NUMBERS, RED


class Kind(StrEnum):
    STRAIGHT = "straight"
    SPLIT = "split"
    STREET = "street"
    TRIO = "trio"
    CORNER = "corner"
    FIRST_FOUR = "first_four"
    SIX_LINE = "six_line"
    DOZEN = "dozen"
    COLUMN = "column"
    EVEN_MONEY = "even_money"
    SPLIT_DOZEN = "split_dozen"
    SPLIT_COLUMN = "split_column"

    @property
    def label(self) -> str:
        return self.replace("_", " ")


@dataclass(frozen=True, slots=True)
class Spot:
    id: str
    kind: Kind
    numbers: frozenset[int]

    @property
    def inside(self) -> bool:
        return len(self.numbers) <= 6

    @property
    def covers_24(self) -> bool:
        return len(self.numbers) == 24

    @property
    def odds(self) -> Fraction:
        """What a win pays on top of the stake: 35 for a straight, 1/2 for a split dozen."""
        return Fraction(36, len(self.numbers)) - 1

    @property
    def label(self) -> str:
        """The spot as a sentence names it: "split 17-20", "dozen 2", "red"."""
        if self.inside:
            return f"{self.kind.label} {self.id}"
        return self.id.replace("-", " ", 1)


def _inside(kind: Kind, *numbers: int) -> Spot:
    return Spot("-".join(map(str, sorted(numbers))), kind, frozenset(numbers))


def _blocks(kind: Kind, *, streets: int, columns: int) -> Iterator[Spot]:
    """Every rectangle of that size that fits on the grid."""
    for street in range(13 - streets):
        for column in range(4 - columns):
            first = 3 * street + column + 1
            yield _inside(
                kind, *(first + 3 * s + c for s in range(streets) for c in range(columns))
            )


def _inside_spots() -> Iterator[Spot]:
    yield from (_inside(Kind.STRAIGHT, number) for number in NUMBERS)
    yield from (_inside(Kind.SPLIT, 0, number) for number in (1, 2, 3))
    yield from _blocks(Kind.SPLIT, streets=1, columns=2)
    yield from _blocks(Kind.SPLIT, streets=2, columns=1)
    yield from _blocks(Kind.STREET, streets=1, columns=3)
    yield from (_inside(Kind.TRIO, 0, number, number + 1) for number in (1, 2))
    yield from _blocks(Kind.CORNER, streets=2, columns=2)
    yield _inside(Kind.FIRST_FOUR, 0, 1, 2, 3)
    yield from _blocks(Kind.SIX_LINE, streets=2, columns=3)


def _outside_spots() -> Iterator[Spot]:
    dozens = {n: frozenset(range(12 * n - 11, 12 * n + 1)) for n in (1, 2, 3)}
    columns = {n: frozenset(range(n, 37, 3)) for n in (1, 2, 3)}
    even_money: dict[str, Iterable[int]] = {
        "red": RED,
        "black": set(range(1, 37)) - RED,
        "odd": range(1, 37, 2),
        "even": range(2, 37, 2),
        "low": range(1, 19),
        "high": range(19, 37),
    }
    yield from (Spot(f"dozen-{n}", Kind.DOZEN, numbers) for n, numbers in dozens.items())
    yield from (Spot(f"column-{n}", Kind.COLUMN, numbers) for n, numbers in columns.items())
    for name, numbers in even_money.items():
        yield Spot(name, Kind.EVEN_MONEY, frozenset(numbers))
    for n in (1, 2):
        yield Spot(f"dozens-{n}-{n + 1}", Kind.SPLIT_DOZEN, dozens[n] | dozens[n + 1])
    for n in (1, 2):
        yield Spot(f"columns-{n}-{n + 1}", Kind.SPLIT_COLUMN, columns[n] | columns[n + 1])


SPOTS: Mapping[str, Spot] = {spot.id: spot for spot in (*_inside_spots(), *_outside_spots())}
"""All 161 spots by id, in the order in which bets are listed."""

_BY_PARTS = {tuple(sorted(spot.id.split("-"))): spot for spot in SPOTS.values()}


def find_spot(name: str) -> Spot | None:
    """The spot that a player means, in any order and letter case: "20-17", "Red"."""
    return SPOTS.get(name) or _BY_PARTS.get(tuple(sorted(name.lower().split("-"))))
