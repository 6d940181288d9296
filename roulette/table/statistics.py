"""A player's last numbers, laid round the wheel beside what chance expects."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from roulette.names import spot_name
from roulette.rules.spots import SPOTS
from roulette.rules.wheel import WHEEL
from roulette.table.wheel import POCKETS, Pocket, polar, wedge

SPINS = 500
_HUB, _REACH = 46, 150
_GROUPS = ("red", "black", "odd", "even", "low", "high", "dozen-1", "dozen-2", "dozen-3", "0")


@dataclass(frozen=True, slots=True)
class Bar:
    pocket: Pocket
    count: int
    path: str
    x: int
    y: int
    """Where its count is written."""


@dataclass(frozen=True, slots=True)
class Statistics:
    spins: int
    bars: list[Bar]
    expected: float
    """How often chance expects each number."""
    expected_radius: str
    groups: list[tuple[str, int, float]]
    """The name, count and expected count of each outside bet."""
    plate: str = wedge(174, 199)


def statistics(numbers: Sequence[int]) -> Statistics:
    counts, expected = Counter(numbers), len(numbers) / len(WHEEL)
    per_spin = (_REACH - _HUB) / max([1, *counts.values()])

    def bar(pocket: Pocket) -> Bar:
        count = counts[pocket.number]
        x, y = polar(162, float(pocket.angle))
        path = wedge(_HUB, _HUB + count * per_spin, share=0.72)
        return Bar(pocket, count, path, round(x), round(y))

    groups = [
        (
            _("Zero") if spot.inside else spot_name(spot).capitalize(),
            sum(counts[number] for number in spot.numbers),
            expected * len(spot.numbers),
        )
        for spot in map(SPOTS.__getitem__, _GROUPS)
    ]
    radius = f"{_HUB + expected * per_spin:.1f}"
    return Statistics(len(numbers), list(map(bar, POCKETS)), expected, radius, groups)
