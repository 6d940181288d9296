"""The filter and the column for records that know their shared table by its slug."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from backoffice.desk.cells import column
from backoffice.table_names import table_names
from roulette.models import Table

__all__ = ["TableFilter", "table_column"]


class TableFilter(admin.SimpleListFilter):
    title = parameter_name = "table"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        names = table_names()
        return [(table.slug, names[table.slug]) for table in Table.objects.shared()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if (slug := self.value()) is None:
            return queryset
        return queryset.filter(table=slug) if slug in dict(self.lookup_choices) else queryset.none()


def table_column() -> Callable[[Any], str]:
    names = table_names()
    return column("Table", "table", lambda slug: names.get(slug, slug))
