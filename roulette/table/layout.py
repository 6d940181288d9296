"""Where each spot lies on the felt, and what is printed there.

Places are counted in half boxes, so that lines and corners fall on whole numbers: `along` runs
from the zero (0) to the far end of the 2:1 boxes (28), and `across` from the grid's outer edge (0)
to the foot of the even-money boxes (10).
"""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext, gettext_noop

from roulette.rules.spots import SPOTS, Kind, Spot
from roulette.rules.wheel import colour

# The printed name, and the one that French tables add.
_EVEN_MONEY = {
    "low": ("1–18", "Manque"),
    "even": (gettext_noop("Even"), "Pair"),
    "red": (gettext_noop("Red"), "Rouge"),
    "black": (gettext_noop("Black"), "Noir"),
    "odd": (gettext_noop("Odd"), "Impair"),
    "high": ("19–36", "Passe"),
}
_DOZENS = (
    (gettext_noop("1st 12"), "P12"),
    (gettext_noop("2nd 12"), "M12"),
    (gettext_noop("3rd 12"), "D12"),
)
_ON_THE_EDGE = {Kind.STREET, Kind.SIX_LINE, Kind.FIRST_FOUR}


@dataclass(frozen=True, slots=True)
class Place:
    """A spot's centre and extent. Lines have one extent of 0, and corners two."""

    spot: Spot
    along: int
    across: int
    length: int
    depth: int
    name: str = ""
    french: str = ""

    @property
    def printed(self) -> str:
        """The name on the felt, in the reader's language."""
        return self.name if self.spot.inside else gettext(self.name)

    @property
    def subtitle(self) -> str:
        """The name that a French table adds, unless the reader's language has printed it."""
        return "" if self.french == self.printed else self.french

    @property
    def is_box(self) -> bool:
        return bool(self.length and self.depth)

    @property
    def colour(self) -> str:
        if self.spot.kind is Kind.STRAIGHT:
            return colour(min(self.spot.numbers))
        return self.spot.id if self.spot.id in ("red", "black") else ""


def _inside(spot: Spot) -> Place:
    if spot.id == "0":
        return Place(spot, 1, 3, 2, 6, "0")
    cells = [divmod(number - 1, 3) for number in spot.numbers if number]
    along = 2 if 0 in spot.numbers else sum(2 * street + 3 for street, _ in cells) // len(cells)
    across = 0 if spot.kind in _ON_THE_EDGE else sum(5 - 2 * row for _, row in cells) // len(cells)
    name = spot.id if spot.kind is Kind.STRAIGHT else ""
    return Place(spot, along, across, 2 * (along % 2), 2 * (across % 2), name)


def _place(spot: Spot) -> Place:
    if spot.inside:
        return _inside(spot)
    if spot.kind is Kind.EVEN_MONEY:
        box = list(_EVEN_MONEY).index(spot.id)
        return Place(spot, 4 * box + 4, 9, 4, 2, *_EVEN_MONEY[spot.id])
    first = int(spot.id.split("-")[1])
    return {
        Kind.DOZEN: Place(spot, 8 * first - 2, 7, 8, 2, *_DOZENS[first - 1]),
        Kind.SPLIT_DOZEN: Place(spot, 8 * first + 2, 7, 0, 2),
        Kind.COLUMN: Place(spot, 27, 7 - 2 * first, 2, 2, "2:1"),
        Kind.SPLIT_COLUMN: Place(spot, 27, 6 - 2 * first, 2, 0),
    }[spot.kind]


PLACES: Mapping[str, Place] = {spot.id: _place(spot) for spot in SPOTS.values()}
