"""One kind of work that has a due date, and one piece of it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from django.db.models import Model, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from backoffice.models import Right
from casino.days import start_of
from casino.models import Player


@dataclass(frozen=True)
class Item:
    kind: str
    key: str
    """The same for as long as the work waits, so that an alert can be sent once."""
    player: Player
    about: str
    url: str
    due_at: datetime
    due_on: date | None
    """Set where the work is due on a day. `due_at` is then that day's end."""
    is_overdue: bool
    assignee: Player | None


def _page_of(row: Model) -> str:
    return reverse(f"admin:{row._meta.app_label}_{row._meta.model_name}_change", args=[row.pk])


@dataclass(frozen=True)
class Source:
    kind: str
    right: Right
    """Of those who see it."""
    rows: Callable[[datetime], QuerySet[Any]]
    """What waits at that moment."""
    due: str = "due_at"
    """The field or annotation that says when a row is due."""
    is_due_on_a_day: bool = False
    about: Callable[[Any], str] = str
    url: Callable[[Any], str] = _page_of
    player: str = "player"
    """The row's field for its player, or nothing if the rows are players."""
    assignee: str = ""
    """The row's field for the member of staff whose work it is, if it has one."""
    ids_falling_due: Callable[[datetime, datetime], list[Any]] | None = None
    """Of at least the rows that became overdue between two moments, found without reading the rest.
    It is needed unless `due` is an indexed column that is never set to a time that has passed."""

    def overdue(self, now: datetime) -> Q:
        return Q(**{f"{self.due}__lt": timezone.localdate(now) if self.is_due_on_a_day else now})

    def overdue_rows(self, now: datetime, *, since: datetime | None = None) -> QuerySet[Any]:
        """In order. With `since`, it may leave out those that were overdue before then."""
        rows = self.in_order(self.rows(now).filter(self.overdue(now)))
        if since is None:
            return rows
        if self.ids_falling_due:
            return rows.filter(pk__in=self.ids_falling_due(since, now))
        first = timezone.localdate(since) if self.is_due_on_a_day else since
        return rows.filter(**{f"{self.due}__gte": first})

    def in_order(self, rows: QuerySet[Any]) -> QuerySet[Any]:
        related = [field for field in (self.player, self.assignee) if field]
        return (rows.select_related(*related) if related else rows).order_by(self.due, "pk")

    def item_of(self, row: Any, now: datetime) -> Item:
        due = getattr(row, self.due)
        due_at = start_of(due + timedelta(days=1)) if self.is_due_on_a_day else due
        return Item(
            kind=self.kind,
            key=f"{row._meta.label_lower}:{row.pk}",
            player=getattr(row, self.player) if self.player else row,
            about=self.about(row),
            url=self.url(row),
            due_at=due_at,
            due_on=due if self.is_due_on_a_day else None,
            is_overdue=due_at <= now if self.is_due_on_a_day else due_at < now,
            assignee=getattr(row, self.assignee) if self.assignee else None,
        )
