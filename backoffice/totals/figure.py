"""One figure, and the rows behind it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from decimal import Decimal
from operator import attrgetter
from typing import Any

from django.db.models import Q, QuerySet
from django.utils.text import slugify

from casino.models import Player
from responsible_gaming.periods import Span

Value = int | Decimal | None
"""None where there is nothing to measure, as for the average of no rows."""

Line = tuple[datetime, Player, str]


@dataclass(frozen=True)
class Figure:
    name: str
    """In the CSV file too, so it has to make sense alone, and must never change."""
    rows: QuerySet[Any]
    time: str
    """The field that dates a row."""
    player: str = "player"
    """The way from a row to its player, or nothing if the rows are players."""
    describe: Callable[[Any], str] = str
    measure: Callable[[QuerySet[Any]], Value] = QuerySet.count
    is_part: bool = False

    @property
    def key(self) -> str:
        return slugify(self.name)

    def value(self) -> Value:
        return self.measure(self.rows)

    def within(self, span: Span) -> "Figure":
        ends = {f"{self.time}__gte": span.start, f"{self.time}__lt": span.end}
        return replace(self, rows=self.rows.filter(**ends))

    def where(self, name: str, *conditions: Q, **fields: object) -> "Figure":
        """Another figure, of some of the same rows."""
        return replace(self, name=name, rows=self.rows.filter(*conditions, **fields))

    def part(self, name: str, *conditions: Q, **fields: object) -> "Figure":
        """As `where`, and shown as a part of the figure above it."""
        return replace(self.where(name, *conditions, **fields), is_part=True)

    def listed(self) -> QuerySet[Any]:
        """The rows, with all that `line_of` reads."""
        return self.rows.select_related(self.player) if self.player else self.rows

    def line_of(self, row: Any) -> Line:
        player = attrgetter(self.player.replace("__", "."))(row) if self.player else row
        return getattr(row, self.time), player, self.describe(row)
