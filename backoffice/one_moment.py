"""Reading the database as of one moment, while people play on."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

_BEGIN_READING = {
    "sqlite": "BEGIN DEFERRED",
    "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY",
}


@contextmanager
def one_moment() -> Iterator[None]:
    """Every read inside sees the database as the first one did, and holds up no writer.

    `atomic` would not do: on SQLite it takes the write lock, and on PostgreSQL each statement
    would still see what was committed since the one before.
    """
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(_BEGIN_READING[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
