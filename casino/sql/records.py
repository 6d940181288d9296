"""Model instances from written-out statements, and into them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db import connection as lazy_connection
from django.db.models import Model

from casino.sql.batch import first_row, write, write_now

M = TypeVar("M", bound=Model)

_INSERTED_BY = "_inserted_by"
_TAKEN_AS_THEY_ARE = {
    "BigIntegerField": int,
    "CharField": str,
    "ForeignKey": int,
    "PositiveBigIntegerField": int,
    "PositiveIntegerField": int,
    "PositiveSmallIntegerField": int,
    "TextField": str,
}
"""By the class of a field, the type of value that needs no preparing for the driver."""


def first_record(model: type[M], sql: str, *params: Any) -> M | None:
    """The statement selects `columns_of(model)`."""
    row = first_row(sql, *params)
    return record_from(model, row) if row else None


def record_from(model: type[M], row: Sequence[Any]) -> M:
    values = list(row)
    for position, column, convert in _converters(model):
        values[position] = convert(values[position], column, lazy_connection)
    return model.from_db(DEFAULT_DB_ALIAS, (), values)


def columns_of(model: type[Model], alias: str = "") -> str:
    table = alias or model._meta.db_table
    return ", ".join(f'{table}."{field.column}"' for field in model._meta.concrete_fields)


def insert(records: Sequence[Model]) -> None:
    """What `bulk_create` does for one model, with a statement that is built only once.

    In a batch, a record may refer to one that was inserted alone before it and still waits.
    """
    if not records:
        return
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_statement(type(records[0]), len(records))
    params, links = [], []
    for record in records:
        for field, plain in fields:
            value = getattr(record, field.attname)
            if value is None and field.is_relation and (to := field.get_cached_value(record, None)):
                links.append((record, field.name, to))
                value = getattr(to, _INSERTED_BY)
            elif type(value) is not plain:
                value = field.get_db_prep_save(value, connection)
            params.append(value)

    def note_keys(keys: list[Any]) -> None:
        for record, name, related in links:
            setattr(record, name, related)
        for record, pk in zip(records, keys, strict=True):
            record.pk = record.pk or pk
            record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
            vars(record).pop(_INSERTED_BY, None)

    statement = write(sql, *params, then=note_keys)
    if statement.keys is None and len(records) == 1:
        setattr(records[0], _INSERTED_BY, statement)


def insert_if_new(record: Model) -> bool:
    """Insert a record that has its key, unless a unique constraint says that it is there."""
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _insert_statement(type(record), 1)
    values = (
        field.get_db_prep_save(field.pre_save(record, True), connection) for field, _ in fields
    )
    if not write_now(sql.replace(" RETURNING ", " ON CONFLICT DO NOTHING RETURNING "), *values):
        return False
    record._state.adding, record._state.db = False, DEFAULT_DB_ALIAS
    return True


@cache
def _converters(model: type[Model]) -> list[tuple[int, Any, Any]]:
    """Those that the ORM would apply to each column."""
    connection = connections[DEFAULT_DB_ALIAS]
    columns = (field.cached_col for field in model._meta.concrete_fields)
    return [
        (position, column, convert)
        for position, column in enumerate(columns)
        for convert in (
            *connection.ops.get_db_converters(column),
            *column.get_db_converters(connection),
        )
    ]


@cache
def _insert_statement(model: type[Model], count: int) -> tuple[str, list[tuple[Any, type | None]]]:
    meta = model._meta
    fields = [field for field in meta.concrete_fields if field is not meta.auto_field]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    values = ", ".join([f"({', '.join(['%s'] * len(fields))})"] * count)
    sql = f"INSERT INTO {meta.db_table} ({columns}) VALUES {values} RETURNING {meta.pk.column}"  # noqa: S608
    return sql, [(field, _TAKEN_AS_THEY_ARE.get(type(field).__name__)) for field in fields]
