"""Whether the database would take a write now. The check itself stores nothing."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from django.db import OperationalError, connection, transaction

_ROOM = 256 * 1024
"""Bytes, which is more than a spin adds to SQLite's log."""


def check() -> None:
    """Raises `OperationalError` if the database is read-only, or its disk is full."""
    if connection.vendor == "postgresql":
        _check_postgres()
    else:
        _check_sqlite(Path(connection.settings_dict["NAME"]))


def _check_postgres() -> None:
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("UPDATE casino_site SET id = id WHERE false")
        # A small write still fits in a page that exists. These rows spill into a new file.
        cursor.execute("SET LOCAL work_mem = '64kB'")
        cursor.execute("SELECT count(*) FROM generate_series(1, 5000)")


def _check_sqlite(database: Path) -> None:
    """A real write would queue for the one write lock, so a file grows as the log would."""
    end_of_log = 0
    with suppress(FileNotFoundError):
        end_of_log = Path(f"{database}-wal").stat().st_size
    if not os.access(database, os.W_OK):
        raise OperationalError("the database's file is read-only")
    try:
        with tempfile.TemporaryFile(dir=database.parent) as file:
            file.seek(end_of_log)
            file.write(bytes(_ROOM))
    except OSError as error:
        raise OperationalError(f"the data folder takes no writes: {error.strerror}") from None
