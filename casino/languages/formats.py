"""Dates, times and numbers, as the active language writes them. Times are in the site's zone."""

from datetime import date, datetime
from decimal import Decimal
from functools import cache

from babel import Locale, dates, lists, numbers
from django.utils import timezone, translation

from casino.languages.catalogues import ENGLISH

__all__ = [
    "clock",
    "day",
    "day_and_month",
    "listed",
    "moment",
    "number",
    "percent",
    "short_day",
    "short_moment",
]


def day(value: date) -> str:
    """5 March 2031"""
    return dates.format_date(_local_day(value), "long", _locale())


def short_day(value: date) -> str:
    """5 Mar 2031"""
    return dates.format_skeleton("yMMMd", _local_day(value), locale=_locale())


def day_and_month(value: date) -> str:
    """5 Mar"""
    return dates.format_skeleton("MMMd", _local_day(value), locale=_locale())


def clock(value: datetime, *, seconds: bool = False) -> str:
    """14:07"""
    local = timezone.localtime(value).time()
    return dates.format_time(local, _locale().datetime_skeletons["Hms" if seconds else "Hm"])


def moment(value: datetime, *, seconds: bool = False) -> str:
    """5 March 2031, 14:07 CET"""
    return f"{day(value)}, {clock(value, seconds=seconds)} {timezone.localtime(value).tzname()}"


def short_moment(value: datetime, *, seconds: bool = False) -> str:
    """5 Mar 2031, 14:07"""
    return f"{short_day(value)}, {clock(value, seconds=seconds)}"


def number(value: float | Decimal, decimals: int = 0) -> str:
    """1,234.5"""
    return numbers.format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), _locale())


def percent(fraction: float | Decimal, decimals: int = 0) -> str:
    """2.70%, for 0.027"""
    pattern = (
        _locale().percent_formats[None].pattern.replace("0", f"0.{'0' * decimals}".rstrip("."))
    )
    return numbers.format_percent(fraction, pattern, _locale())


def listed(words: list[str]) -> str:
    """red, black and odd"""
    return lists.format_list(words, locale=_locale())


def _local_day(value: date) -> date:
    return timezone.localdate(value) if isinstance(value, datetime) else value


def _locale() -> Locale:
    return _parsed(translation.get_language() or ENGLISH)


@cache
def _parsed(language: str) -> Locale:
    # The site's English puts the day first, as Britain does.
    return Locale.parse("en-GB" if language == ENGLISH else language, sep="-")
