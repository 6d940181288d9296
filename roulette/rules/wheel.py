"""The single-zero wheel."""

from typing import Literal

Colour = Literal["red", "black", "green"]

# fmt: off
WHEEL = (
    0, 32, 15, 19, 4, 21, 2, 25, 17, 34, 6, 27, 13, 36, 11, 30, 8, 23, 10,
    5, 24, 16, 33, 1, 20, 14, 31, 9, 22, 18, 29, 7, 28, 12, 35, 3, 26,
)
"""The pockets, clockwise from zero."""
# fmt: on

NUMBERS = range(len(WHEEL))
RED = frozenset(WHEEL[1::2])


def colour(number: int) -> Colour:
    if number == 0:
        return "green"
    return "red" if number in RED else "black"


def neighbours(number: int, reach: int) -> tuple[int, ...]:
    """The number and the `reach` pockets on each side of it, clockwise."""
    centre = WHEEL.index(number)
    return tuple(WHEEL[(centre + step) % len(WHEEL)] for step in range(-reach, reach + 1))
