"""The figures behind each marker of harm. Staff keep them in English, and the player is told."""

from datetime import date, timedelta

from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.languages.formats import number
from casino.languages.sentences import sentence
from casino.money import Cents, format_money
from responsible_gaming.wording import length


@sentence
def about_your_play(*, signs: list[str]) -> str:
    said = _("About your recent play: %(signs)s You can set a limit at any time.")
    return said % {"signs": " ".join(signs)}


@sentence
def deposits_in_session(*, count: int, day: date) -> str:
    return ngettext(
        "%(count)s deposit within one session, on %(day)s.",
        "%(count)s deposits within one session, on %(day)s.",
        count,
    ) % {"count": number(count), "day": _on(day)}


@sentence
def deposits_in_day(*, count: int, day: date) -> str:
    said = ngettext("%(count)s deposit on %(day)s.", "%(count)s deposits on %(day)s.", count)
    return said % {"count": number(count), "day": _on(day)}


@sentence
def long_session(*, played: timedelta, day: date) -> str:
    return _("%(length)s in one session, on %(day)s.") % {"length": length(played), "day": _on(day)}


@sentence
def long_day(*, played: timedelta, day: date) -> str:
    return _("%(length)s of play on %(day)s.") % {"length": length(played), "day": _on(day)}


@sentence
def nights_played(*, least: timedelta, count: int) -> str:
    said = _("%(length)s or more between 00:00 and 06:00, on %(count)s of 7 nights.")
    return said % {"length": length(least), "count": count}


@sentence
def net_loss(*, amount: Cents, since: date | None, under_age: int | None) -> str:
    if since and under_age:
        said = _("A net loss of %(amount)s since %(day)s, under the age of %(age)s.")
    elif since:
        said = _("A net loss of %(amount)s since %(day)s.")
    elif under_age:
        said = _("A net loss of %(amount)s in 30 days, under the age of %(age)s.")
    else:
        said = _("A net loss of %(amount)s in 30 days.")
    return said % {"amount": format_money(amount), "day": _on(since), "age": under_age}


@sentence
def mean_stakes(*, recent: Cents, earlier: Cents) -> str:
    said = _("A mean stake of %(recent)s this week, against %(earlier)s in the four weeks before.")
    return said % {"recent": format_money(recent), "earlier": format_money(earlier)}


@sentence
def refused_deposits(*, count: int, day: date) -> str:
    return ngettext(
        "%(count)s refused deposit on %(day)s.", "%(count)s refused deposits on %(day)s.", count
    ) % {"count": number(count), "day": _on(day)}


@sentence
def increases_asked(*, count: int, since: date | None) -> str:
    if since:
        said = ngettext(
            "%(count)s request to raise a limit since %(day)s.",
            "%(count)s requests to raise a limit since %(day)s.",
            count,
        )
    else:
        said = ngettext(
            "%(count)s request to raise a limit in 30 days.",
            "%(count)s requests to raise a limit in 30 days.",
            count,
        )
    return said % {"count": number(count), "day": _on(since)}


@sentence
def attempts_in_break(*, count: int) -> str:
    return ngettext(
        "%(count)s attempt to deposit or play during a break.",
        "%(count)s attempts to deposit or play during a break.",
        count,
    ) % {"count": number(count)}


@sentence
def first_deposit_back(*, amount: Cents) -> str:
    said = _("A first deposit of %(amount)s after a self-exclusion.")
    return said % {"amount": format_money(amount)}


@sentence
def net_deposited(*, amount: Cents, since: date | None) -> str:
    if since:
        said = _("Net deposits of %(amount)s since %(day)s.")
    else:
        said = _("Net deposits of %(amount)s in 30 days.")
    return said % {"amount": format_money(amount), "day": _on(since)}


@sentence
def monthly_limit(*, amount: Cents) -> str:
    return _("A monthly deposit limit of %(amount)s.") % {"amount": format_money(amount)}


def _on(day: date | None) -> str:
    return dateformat.format(day, "j F") if day else ""
