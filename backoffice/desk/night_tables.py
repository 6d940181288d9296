"""How the list of tables shows a club night's, which is stored as open whatever the night does."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.html import format_html

from backoffice.desk.pages import url_of
from roulette.models import Night, Table
from roulette.nights.progress import nights, stage_of, with_stages

__all__ = ["StatusFilter", "note_on", "status_column"]

_FILED_UNDER = {
    "waiting": Table.Status.PAUSED,
    "playing": Table.Status.OPEN,
    "paused": Table.Status.PAUSED,
    "finished": Table.Status.RETIRED,
}
"""The status of a table that takes bets as a night at that stage does."""


def _nights_that_decide() -> QuerySet[Night]:
    """A table that staff have paused or retired is just that, whatever its night does."""
    return with_stages(nights().filter(table__status=Table.Status.OPEN))


def status_column() -> Callable[[Table], str]:
    by_table = {night.table_id: night for night in _nights_that_decide()}

    @admin.display(description="Status", ordering="status")
    def status(table: Table) -> str:
        if night := by_table.get(table.pk):
            return format_html('<a href="{}">Night {}</a>', url_of(night), stage_of(night))
        return table.get_status_display()

    return status


def note_on(table: Table) -> str:
    """For the table's own page, beside its status."""
    night = _nights_that_decide().filter(table=table).first()
    note = "It takes bets only while its club night is playing. The night is {}."
    return note.format(stage_of(night)) if night else ""


class StatusFilter(admin.ChoicesFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (wanted := self.lookup_val):
            return queryset
        filed = {night.table_id: _FILED_UNDER[stage_of(night)] for night in _nights_that_decide()}
        by_night = [pk for pk, status in filed.items() if status in wanted]
        return queryset.filter(Q(pk__in=by_night) | Q(status__in=wanted) & ~Q(pk__in=filed))
