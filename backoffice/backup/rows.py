"""Copying rows out of and into a database, exactly, in a form that suits either kind."""

from collections.abc import Callable, Iterable, Iterator
from types import SimpleNamespace
from typing import Any, cast

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from backoffice.backup.archive import Row

BATCH = 2000

Progress = Callable[[int], None]
"""Called now and then with the number of rows copied."""


class Tally:
    """Counts the rows of one table after another."""

    def __init__(self, on_progress: Progress) -> None:
        self._on_progress, self._count = on_progress, 0

    def of(self, rows: Iterable[Row]) -> Iterator[Row]:
        for row in rows:
            yield row
            self._count += 1
            if self._count % BATCH == 0:
                self._on_progress(self._count)
        self._on_progress(self._count)


def columns_of(model: type[Model]) -> list[str]:
    return [str(field.column) for field in _fields(model)]


def read(model: type[Model]) -> Iterator[Row]:
    fields = _fields(model)
    # JSON goes as text, which keeps its `null` apart from SQL's.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields
    ]
    place_of_key = fields.index(model._meta.pk)
    rest = everything = model._base_manager.order_by("pk").values_list(*columns)
    while batch := list(rest[:BATCH]):
        for row in batch:
            yield list(map(_to_json, fields, row))
        rest = everything.filter(pk__gt=batch[-1][place_of_key])


def write(model: type[Model], rows: Iterable[Row]) -> None:
    fields, quote = _fields(model), connection.ops.quote_name
    target = f"{quote(model._meta.db_table)} ({', '.join(map(quote, columns_of(model)))})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        values = (
            [_from_json(field, value, cursor.db) for field, value in zip(fields, row, strict=True)]
            for row in rows
        )
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in values:
                    copy.write_row(row)
        else:
            places = ", ".join(["%s"] * len(fields))
            statement = f"INSERT INTO {target} VALUES ({places})"  # noqa: S608
            cursor.executemany(statement, values)  # type: ignore[arg-type]  # any iterable will do


def resume_numbering(models: Iterable[type[Model]]) -> None:
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models)):
            cursor.execute(statement)


def _fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return sorted(model._meta.local_concrete_fields, key=lambda field: str(field.column))


def _to_json(field: "Field[Any, Any]", value: Any) -> Any:
    if value is None or isinstance(value, int | float | str):
        return value
    # Unlike `dumpdata`, this keeps a time's microseconds, on which the hashes depend.
    return field.value_to_string(cast(Model, SimpleNamespace(**{field.attname: value})))


def _from_json(field: "Field[Any, Any]", value: Any, database: Any) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), database)
