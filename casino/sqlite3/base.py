"""Begins a transaction as soon as the one writer's place is free.

The longer SQLite has waited, the less often it tries: in the end, ten times a second. So whoever
has waited longest would keep losing to newcomers, and would miss the pauses of a long import.
"""

import sqlite3
import time

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_ONE_TRY = 18
"""Milliseconds, in which SQLite tries five times."""


class DatabaseWrapper(base.DatabaseWrapper):
    def _start_transaction_under_autocommit(self) -> None:
        timeout = self.settings_dict["OPTIONS"]["timeout"]
        deadline = time.monotonic() + timeout
        self._wait_at_most(_ONE_TRY)
        try:
            while True:
                try:
                    self._try_to_begin()
                except OperationalError as error:
                    code = getattr(error.__cause__, "sqlite_errorcode", 0)
                    if code & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() >= deadline:
                        raise
                else:
                    return
        finally:
            self._wait_at_most(round(timeout * 1000))

    def _try_to_begin(self) -> None:
        """Django would leave the cursor of a failed try to the garbage collector.

        That may run in the thread that is writing, which would then wait for this connection
        while this connection waits for it.
        """
        with self.cursor() as cursor:
            cursor.execute(f"BEGIN {self.settings_dict['OPTIONS']['transaction_mode']}")

    def _wait_at_most(self, milliseconds: int) -> None:
        self.connection.execute(f"PRAGMA busy_timeout = {milliseconds}").close()
