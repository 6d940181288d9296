"""Calendar periods in the site's time zone."""

import calendar
from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import lru_cache
from typing import NamedTuple

from django.db import models
from django.utils import timezone

from casino.days import start_of


class Period(models.TextChoices):
    DAY = "day"
    WEEK = "week"
    MONTH = "month"


ADJECTIVES = {"day": "daily", "week": "weekly", "month": "monthly"}


class Span(NamedTuple):
    """In UTC, where Python's arithmetic on times is not that of the wall clock."""

    start: datetime
    end: datetime

    def overlap(self, start: datetime, end: datetime) -> timedelta:
        return max(timedelta(), min(end, self.end) - max(start, self.start))


def day_of(moment: datetime) -> date:
    return moment.astimezone(timezone.get_default_timezone()).date()


def span_of(period: str, moment: datetime) -> Span:
    """The day, week (from Monday) or month in which the moment lies."""
    return _span_around(day_of(moment), period, timezone.get_default_timezone())


@lru_cache(maxsize=64)
def _span_around(day: date, period: str, _zone: tzinfo) -> Span:
    """Kept, since every spin asks for the same three."""
    if period == Period.DAY:
        return span_of_days(day, 1)
    if period == Period.WEEK:
        return span_of_days(day - timedelta(days=day.weekday()), 7)
    return span_of_days(day.replace(day=1), calendar.monthrange(day.year, day.month)[1])


def span_of_days(first: date, count: int) -> Span:
    after = first + timedelta(days=count)
    return Span(start_of(first).astimezone(UTC), start_of(after).astimezone(UTC))


def months_after(moment: datetime, months: int) -> datetime:
    """The same day of the month. Where there is none, the next month's first: never too early."""
    year, month = divmod(moment.year * 12 + moment.month - 1 + months, 12)
    last = calendar.monthrange(year, month + 1)[1]
    later = moment.replace(year=year, month=month + 1, day=min(moment.day, last))
    return later + timedelta(days=moment.day > last)
