"""Running written-out SQL, on either database.

A spin's time goes into the ORM building its queries, and not into the database answering them. So
each app writes out the few statements of a spin in its own `sql.py`, and nothing else. On
PostgreSQL they are prepared.
"""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BooleanField, DateField, Field, Model, UUIDField

Row = tuple[Any, ...]
M = TypeVar("M", bound=Model)

_ON_POSTGRES = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"

GIVEN_IDS = (
    "SELECT json_array_elements_text(%s::json)::bigint"
    if _ON_POSTGRES
    else "SELECT value FROM json_each(%s)"
)
"""A subquery of any number of ids, whose one parameter is their list in JSON."""


def rows(sql: str, *params: Any) -> list[Row]:
    """Times go in and come out aware. Other values are as the driver gives them."""
    connection = connections[DEFAULT_DB_ALIAS]
    adapt = connection.ops.adapt_datetimefield_value
    with _cursor(connection) as cursor:
        cursor.execute(
            sql, [adapt(each) if isinstance(each, datetime) else each for each in params]
        )
        return [tuple(map(_aware, row)) for row in cursor.fetchall()]


def first_row(sql: str, *params: Any) -> Row | None:
    return next(iter(rows(sql, *params)), None)


def first_record(model: type[M], sql: str, *params: Any) -> M | None:
    """The statement selects `columns_of(model)`."""
    row = first_row(sql, *params)
    return record_from(model, row) if row else None


def record_from(model: type[M], row: Sequence[Any]) -> M:
    connection, values = connections[DEFAULT_DB_ALIAS], list(row)
    for position, field in _fields_to_decode(model):
        values[position] = field.from_db_value(values[position], None, connection)
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


def columns_of(model: type[Model], alias: str = "") -> str:
    table = alias or model._meta.db_table
    return ", ".join(f'{table}."{field.column}"' for field in model._meta.concrete_fields)


def json_row(columns: str) -> str:
    """SQL for these columns as one: the text of a JSON array."""
    return f"json_build_array({columns})::text" if _ON_POSTGRES else f"json_array({columns})"


def json_rows(columns: str) -> str:
    """SQL for these columns of all rows as one value, in no order. `rows_in` reads it."""
    if _ON_POSTGRES:
        return f"json_agg(json_build_array({columns}))::text"
    return f"json_group_array(json_array({columns}))"


def rows_in(column: str | None) -> list[list[Any]]:
    return json.loads(column) if column else []


def listed(model: type[Model], where: str) -> str:
    """SQL for one column that holds all the records that match. `records_in` reads it."""
    return f"(SELECT {json_rows(columns_of(model))} FROM {model._meta.db_table} WHERE {where})"  # noqa: S608


def records_in(model: type[M], column: str | None) -> list[M]:
    found = rows_in(column)
    for values in found:
        for position, field in _fields_that_json_lacks(model):
            if values[position] is not None:
                values[position] = _aware(field.to_python(values[position]))
    return [model.from_db(DEFAULT_DB_ALIAS, (), values) for values in found]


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
    with _cursor(connection) as cursor:
        cursor.execute(sql, params)
        for record, (pk,) in zip(records, cursor.fetchall(), strict=True):
            record.pk = record.pk or pk
            record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS


def _cursor(connection: Any) -> Any:
    return getattr(connection, "prepared_cursor", connection.cursor)()


@cache
def _fields_to_decode(model: type[Model]) -> list[tuple[int, Any]]:
    fields = enumerate(model._meta.concrete_fields)
    return [(position, field) for position, field in fields if hasattr(field, "from_db_value")]


@cache
def _fields_that_json_lacks(model: type[Model]) -> list[tuple[int, Any]]:
    fields = enumerate(model._meta.concrete_fields)
    return [each for each in fields if isinstance(each[1], BooleanField | DateField | UUIDField)]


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
