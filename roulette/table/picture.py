"""A still picture of the layout with chips on it, in SVG that needs no style sheet."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from roulette.rules.spots import Spot
from roulette.table.chips import stack
from roulette.table.layout import PLACES, Place

_STEP = 25
_ACROSS = (0, 30, 60, 90, 120, 150, 180, 201, 222, 243, 264)
_BOX_FILLS = {"red": "#b3202a", "black": "#17191c", "green": "#0d7a45"}
_CHIP_FILLS = {
    "purple": "#6a35a8",
    "black": "#24262b",
    "orange": "#c85a10",
    "green": "#138046",
    "blue": "#1f5fc4",
    "red": "#d22b35",
    "white": "#8794a3",
    "pink": "#cf4f8f",
    "grey": "#5d7480",
}


@dataclass(frozen=True, slots=True)
class Box:
    place: Place
    x: int
    y: int
    width: int
    height: int
    fill: str
    lit: bool


@dataclass(frozen=True, slots=True)
class Chip:
    spot: Spot
    x: int
    y: int
    face: str
    fill: str
    lost: bool
    locked: bool

    @property
    def font_size(self) -> int:
        return min(14, 42 // max(len(self.face), 1))


def boxes(number: int | None) -> list[Box]:
    return [
        Box(
            place,
            x=place.along * _STEP,
            y=_ACROSS[place.across],
            width=place.length * _STEP,
            height=_ACROSS[place.across + place.depth // 2]
            - _ACROSS[place.across - place.depth // 2],
            fill=_BOX_FILLS.get(place.colour, "none"),
            lit=number in place.spot.numbers,
        )
        for place in PLACES.values()
        if place.is_box
    ]


def chips(bets: Iterable[Any], *, waiting: bool = False) -> list[Chip]:
    """Each bet is a spot, its id, or a mapping or object with `spot` and `stake` or `label`."""
    return [_chip(bet, waiting) for bet in bets]


def _chip(bet: Any, waiting: bool) -> Chip:
    def read(name: str) -> Any:
        return bet.get(name) if isinstance(bet, Mapping) else getattr(bet, name, None)

    spot = read("spot") or bet
    place = PLACES[spot if isinstance(spot, str) else spot.id]
    pile = stack(read("stake") or 1_000)
    return Chip(
        place.spot,
        x=place.along * _STEP - (33 if waiting else 0),
        y=_ACROSS[place.across],
        face=str(read("label") or (pile.face if read("stake") else "")),
        fill=_CHIP_FILLS[pile.tone],
        lost=read("outcome") == "lost",
        locked=waiting or read("outcome") == "imprisoned",
    )
