"""What is due, from every source, in one list."""

from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter

from backoffice.due.source import Item
from backoffice.due.sources import SOURCES
from backoffice.roles import may
from casino.models import Player


@dataclass(frozen=True)
class Due:
    items: list[Item]
    """The earliest first, so what is overdue leads."""
    count: int
    overdue: int
    """Both figures include the items that were left out of the list."""


def due_for(
    member: Player, now: datetime, *, mine: bool = False, first: int | None = None
) -> Due | None:
    """The work that the member may see, or only their own. None if their roles have no such work.

    A source costs the same few queries, however many rows it has.
    """
    if not (sources := [each for each in SOURCES if may(member, each.right)]):
        return None
    items: list[Item] = []
    count = overdue = 0
    for source in sources:
        if mine and not source.assignee:
            continue
        rows = source.rows(now).filter(**{source.assignee: member} if mine else {})
        found = [source.item_of(row, now) for row in source.in_order(rows)[:first]]
        has_more = len(found) == first
        count += rows.count() if has_more else len(found)
        if has_more and all(item.is_overdue for item in found):
            overdue += rows.filter(source.overdue(now)).count()
        else:
            overdue += sum(item.is_overdue for item in found)
        items += found
    return Due(sorted(items, key=attrgetter("due_at"))[:first], count, overdue)
