"""Running written-out SQL, on either database.

A spin's time goes into the ORM building its queries, and not into the database answering them. So
each app writes out the few statements of a spin in its own `sql.py`, and nothing else.
"""

from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Field, Model

Row = tuple[Any, ...]


def rows(sql: str, *params: Any) -> list[Row]:
    """Times go in and come out aware. For JSON, use a manager's `raw()`."""
    connection = connections[DEFAULT_DB_ALIAS]
    adapt = connection.ops.adapt_datetimefield_value
    with connection.cursor() as cursor:
        cursor.execute(
            sql, [adapt(each) if isinstance(each, datetime) else each for each in params]
        )
        return [tuple(map(_aware, row)) for row in cursor.fetchall()]


def first_row(sql: str, *params: Any) -> Row | None:
    return next(iter(rows(sql, *params)), None)


def insert(records: Sequence[Model]) -> None:
    """What `bulk_create` does for one model, with a statement that is built only once."""
    if not records:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_statement(type(records[0]), len(records))
    params = [
        field.get_db_prep_save(getattr(record, field.attname), connection)
        for record in records
        for field in fields
    ]
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        for record, (pk,) in zip(records, cursor.fetchall(), strict=True):
            record.pk = record.pk or pk
            record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS


@cache
def _insert_statement(model: type[Model], rows: int) -> tuple[str, list["Field[Any, Any]"]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * rows)
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES {values} RETURNING {meta.pk.column}"  # noqa: S608
    return sql, fields


def _aware(value: Any) -> Any:
    """SQLite keeps times in UTC, and does not say so."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
