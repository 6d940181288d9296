"""Times, lengths and limits, as the player reads them."""

from datetime import datetime, timedelta

from django.utils import dateformat, timezone

from casino.money import format_money

MINUTE = timedelta(minutes=1)


def when(moment: datetime) -> str:
    return dateformat.format(timezone.localtime(moment), "j F Y, H:i T")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def length(time: timedelta) -> str:
    return minutes(time // MINUTE)


def minutes(total: int) -> str:
    hours, rest = divmod(total, 60)
    parts = [counted(hours, "hour")] if hours else []
    return " ".join(parts + ([counted(rest, "minute")] if rest or not hours else []))


def quantity(kind: str, amount: int | None) -> str:
    """An amount of what a limit of this kind counts."""
    if amount is None:
        return "no limit"
    return minutes(amount) if kind == "time" else format_money(amount)
