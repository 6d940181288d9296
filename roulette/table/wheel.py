"""The geometry of round things: the wheel's pockets, and the racetrack that unrolls them.

Angles are degrees clockwise from 12 o'clock. Coordinates are strings, ready for SVG in any locale.
"""

import math
from dataclasses import dataclass

from roulette.rules.wheel import WHEEL, colour

POCKET_ANGLE = 360 / len(WHEEL)


@dataclass(frozen=True, slots=True)
class Pocket:
    number: int
    colour: str
    angle: str


POCKETS = tuple(
    Pocket(number, colour(number), f"{position * POCKET_ANGLE:.3f}")
    for position, number in enumerate(WHEEL)
)


def polar(radius: float, angle: float) -> tuple[float, float]:
    return radius * math.sin(math.radians(angle)), -radius * math.cos(math.radians(angle))


def outline(*points: tuple[float, float]) -> str:
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"


def wedge(inner: float, outer: float, *, share: float = 1) -> str:
    """The path of one pocket's slice of a ring, at 12 o'clock."""
    half = POCKET_ANGLE * share / 2
    return outline(polar(inner, -half), polar(outer, -half), polar(outer, half), polar(inner, half))


def turn_to(number: int | None) -> str:
    """The rotation that brings a number under the marker."""
    return f"{-WHEEL.index(number or 0) * POCKET_ANGLE:.3f}"
