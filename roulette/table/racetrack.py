"""The racetrack: the wheel drawn out into an upright oval, and the calls that go with it."""

import math
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from roulette.rules.calls import CALLS, Call
from roulette.rules.wheel import NUMBERS, WHEEL, colour
from roulette.table.wheel import outline, polar

# Fifteen pockets run down each straight; the bend at the top holds three, and the other four.
_PITCH, _STRAIGHT, _TOP_BEND = 28, 15, 3
_INNER, _OUTER = 44, 80
_HALF = _PITCH * _STRAIGHT / 2
VIEW_BOX = f"{-_OUTER - 5} {-_HALF - _OUTER - 5} {2 * _OUTER + 10} {2 * (_HALF + _OUTER) + 10}"


@dataclass(frozen=True, slots=True)
class Area:
    path: str
    x: int
    y: int
    name: str
    colour: str = ""
    call: Call | None = None
    dot: tuple[int, int] = (0, 0)
    """Where a pocket shows that a chip covers its number."""


def _point(position: float, radius: float) -> tuple[float, float]:
    """Walk the oval clockwise. Pocket n of the wheel lies between n - 0.5 and n + 0.5."""
    bottom_bend = len(WHEEL) - 2 * _STRAIGHT - _TOP_BEND
    walked = (position + _TOP_BEND / 2) % len(WHEEL)
    for side, bend in ((1, _TOP_BEND), (-1, bottom_bend)):
        if walked <= bend:
            x, y = polar(radius, 180 * walked / bend - 90)
            return side * x, side * (y - _HALF)
        walked -= bend
        if walked <= _STRAIGHT:
            break
        walked -= _STRAIGHT
    return side * radius, side * (walked * _PITCH - _HALF)


def _edge(start: float, end: float, radius: float) -> list[tuple[float, float]]:
    steps = math.ceil(abs(end - start) * 8)
    points = [_point(start + (end - start) * step / steps, radius) for step in range(steps + 1)]
    # A straight needs only its ends.
    return [
        point
        for index, point in enumerate(points)
        if index in (0, steps) or not points[index - 1][0] == point[0] == points[index + 1][0]
    ]


def _pocket(position: int) -> Area:
    start, end, number = position - 0.5, position + 0.5, WHEEL[position]
    x, y = _point(position, (_INNER + _OUTER) / 2)
    path = outline(*_edge(start, end, _OUTER), *_edge(end, start, _INNER))
    dot_x, dot_y = map(round, _point(position, _OUTER))
    return Area(path, round(x), round(y), str(number), colour(number), dot=(dot_x, dot_y))


def _sectors() -> Iterator[Area]:
    def after(number: int) -> float:
        return WHEEL.index(number) + 0.5

    # Each sector's stretches of the inner edge, as the pockets after which they start and end.
    for call, name, height, stretches in (
        ("jeu-zero", "Jeu zéro", -196, [(after(28) - len(WHEEL), after(15))]),
        ("voisins", "Voisins", -84, [(after(15), after(25)), (after(9), after(28))]),
        ("orphelins", "Orphelins", 28, [(after(25), after(6)), (after(33), after(9))]),
        ("tiers", "Tiers", 178, [(after(6), after(33))]),
    ):
        points = [point for start, end in stretches for point in _edge(start, end, _INNER)]
        yield Area(outline(*points), 0, height, name, call=CALLS[call])


POCKETS = tuple(_pocket(position) for position in range(len(WHEEL)))
SECTORS = tuple(_sectors())


def _buttons(kind: str, faces: Iterable[object]) -> list[tuple[str, str, Call]]:
    names = {str(face): f"{kind} {face}".strip() for face in faces}
    return [(face, name, CALLS[re.sub("[ /]", "-", name.lower())]) for face, name in names.items()]


PANEL = {
    gettext_noop("Finales"): _buttons("Finale", range(10)),
    gettext_noop("Split finales"): _buttons(
        "Finale", (f"{digit}/{digit + 3}" for digit in range(10))
    ),
    gettext_noop("Specials"): _buttons("", ("Orphelins plein", "Red splits", "Black splits")),
    gettext_noop("Completes"): _buttons("Complete", NUMBERS),
}
"""The calls that are not on the racetrack, by heading: its face, English name and chips."""
