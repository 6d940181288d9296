"""Bar charts of a player's days. A template draws them as SVG, in a box of 100 by 100."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial

from django.utils.translation import gettext as _

from casino.money import format_money
from responsible_gaming import wording
from responsible_gaming.activity import Day

DAYS = 30
_GAP = 0.2  # of a day's width
_THINNEST = 1.5  # so that a small day still shows beside a large one


@dataclass(frozen=True)
class Bar:
    day: date
    value: str
    is_negative: bool
    x: float
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Chart:
    name: str
    title: str
    total: str
    highest: str
    lowest: str
    baseline: float
    bars: list[Bar]
    first: date
    last: date


def charts_of(days: Sequence[Day]) -> list[Chart]:
    signed = partial(format_money, signed=True)
    return [
        chart_of("net", _("Net result"), {day.date: day.net for day in days}, signed),
        chart_of(
            "deposits", _("Deposits"), {day.date: day.deposited for day in days}, format_money
        ),
        chart_of(
            "time",
            _("Time played"),
            {day.date: int(day.time.total_seconds()) for day in days},
            _length,
        ),
    ]


def _length(seconds: int) -> str:
    return wording.minutes(seconds // 60)


def chart_of(name: str, title: str, values: dict[date, int], write: Callable[[int], str]) -> Chart:
    highest, lowest = max(0, *values.values()), min(0, *values.values())
    scale, step = 100 / (highest - lowest or 1), 100 / len(values)
    baseline = highest * scale if lowest else 100
    bars = []
    for position, (day, value) in enumerate(values.items()):
        if value:
            height = max(_THINNEST, abs(value) * scale)
            x, y = (position + _GAP / 2) * step, baseline - height * (value > 0)
            bars.append(Bar(day, write(value), value < 0, x, y, step * (1 - _GAP), height))
    return Chart(
        name=name,
        title=title,
        total=write(sum(values.values())),
        highest=write(highest),
        lowest=write(lowest),
        baseline=baseline,
        bars=bars,
        first=min(values),
        last=max(values),
    )
