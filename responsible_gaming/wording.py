"""Times, lengths and limits, as the player reads them."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.languages import formats
from casino.money import format_money

MINUTE = timedelta(minutes=1)


def when(moment: datetime) -> str:
    return formats.moment(moment)


def counted(number: int, noun: str) -> str:
    """In English, for staff."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def length(time: timedelta) -> str:
    return minutes(time // MINUTE)


def minutes(total: int) -> str:
    hours, rest = divmod(total, 60)
    parts = {
        "hours": ngettext("%(count)s hour", "%(count)s hours", hours)
        % {"count": formats.number(hours)},
        "minutes": ngettext("%(count)s minute", "%(count)s minutes", rest) % {"count": rest},
    }
    if hours and rest:
        return _("%(hours)s %(minutes)s") % parts
    return parts["hours" if hours else "minutes"]


def quantity(kind: str, amount: int | None) -> str:
    """An amount of what a limit of this kind counts."""
    if amount is None:
        return _("no limit")
    return minutes(amount) if kind == "time" else format_money(amount)
