"""How values are written, in lists and on pages alike."""

from collections.abc import Callable, Iterable
from datetime import date as calendar_day
from datetime import datetime
from operator import attrgetter
from typing import Any

from django.contrib import admin
from django.db.models import Model
from django.template.defaultfilters import date, truncatechars
from django.utils import timezone
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timesince

from backoffice.changes import sentence as sentence
from backoffice.desk.pages import url_of
from casino.money import Cents, format_money
from responsible_gaming.models import Marker, Severity
from responsible_gaming.wording import quantity

_TONES = {
    "good": ("completed", "approved", "active", "passed", "cleared"),
    "warning": (
        "pending",
        "open",
        "medium",
        "waiting",
        "under_review",
        "time_out",
        "unfinished",
        "open_case",
        "marker",
        "expired",
    ),
    "bad": (
        "high",
        "under_age",
        "overdue",
        "void",
        "failed",
        "self_exclusion",
        "suspension",
        "refusal",
        "break",
    ),
}


def when(moment: datetime | None) -> str:
    return date(timezone.localtime(moment), "j M Y, H:i") if moment else ""


def day(value: calendar_day | None) -> str:
    return date(value, "j M Y")


def exactly(moment: datetime) -> str:
    return date(timezone.localtime(moment), "j M Y, H:i:s")


def age(moment: datetime) -> str:
    return timesince(moment, depth=1)


def amount(cents: Cents) -> str:
    return format_html('<span class="num">{}</span>', format_money(cents))


def change(cents: Cents) -> str:
    return format_html('<span class="num">{}</span>', format_money(cents, signed=True))


def briefly(amount: int | None, kind: str) -> str:
    """What a limit of this kind counts, for a narrow column."""
    return f"{amount:,} min" if kind == "time" and amount is not None else quantity(kind, amount)


def link(record: Model, text: object = None, *, page: str = "change") -> str:
    return format_html('<a href="{}">{}</a>', url_of(record, page), text or record)


def joined(parts: Iterable[str]) -> str:
    return format_html_join(" ", "{}", ((part,) for part in parts))


def severity(level: int) -> str:
    return badge(Severity(level).name.lower())


def markers(raised: Iterable[Marker]) -> str:
    lines = ((marker.get_kind_display(), marker.figures) for marker in raised)
    return format_html_join("", "<div><strong>{}.</strong> {}</div>", lines)


def badge(code: str, text: str = "") -> str:
    tone = next((tone for tone, codes in _TONES.items() if code in codes), "")
    return format_html('<span class="badge {}">{}</span>', tone, text or sentence(code))


def excerpt(text: str) -> str:
    return truncatechars(text, 140)


def column(
    heading: str, field: str, write: Callable[[Any], str] = str, *, sorts: bool = False
) -> Callable[[Any], str]:
    """A list's column, from an attribute of the row, such as "player.email"."""

    @admin.display(description=heading, ordering=field.replace(".", "__") if sorts else None)
    def cell(row: Any) -> str:
        value = attrgetter(field)(row)
        return "" if value is None else write(value)

    cell.__name__ = field.replace(".", "_")
    return cell


PLAYER = column("Player", "player", link)
