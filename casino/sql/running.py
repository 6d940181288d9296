"""Sending one written-out statement."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

Row = tuple[Any, ...]

ON_POSTGRES = connections[DEFAULT_DB_ALIAS].vendor == "postgresql"


def rows(sql: str, *params: Any) -> list[Row]:
    """Times go in and come out aware. Other values are as the driver gives them."""
    with cursor_of(connections[DEFAULT_DB_ALIAS]) as cursor:
        return fetch(cursor, sql, params)


def cursor_of(connection: Any) -> Any:
    return getattr(connection, "prepared_cursor", connection.cursor)()


def fetch(cursor: Any, sql: str, params: Iterable[Any]) -> list[Row]:
    if ON_POSTGRES:
        cursor.execute(sql, list(params))
        return list(cursor.fetchall())
    adapt = cursor.db.ops.adapt_datetimefield_value
    cursor.execute(sql, [adapt(each) if isinstance(each, datetime) else each for each in params])
    return [tuple(map(aware, row)) for row in cursor.fetchall()]


def aware(value: Any) -> Any:
    """SQLite keeps times in UTC, and does not say so."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
