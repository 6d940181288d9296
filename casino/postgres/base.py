"""Hands out only live connections, and fails at once while the server is away.

Left alone, the pool hands out each dead connection once after a restart, and makes every request
wait out its timeout while the server is down, without saying why.
"""

import select
import threading
import time
from functools import cache
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from django.db.backends.postgresql.operations import DatabaseOperations
from django.db.backends.utils import CursorWrapper
from psycopg_pool import PoolTimeout

PROBE_GAP = 0.5
"""Seconds for which one failed attempt to connect answers for every thread."""


class _Server:
    """What this process knows of the server. It is in doubt until a connection has been made."""

    def __init__(self) -> None:
        self.in_doubt = True
        self._probing = threading.Lock()
        self._failure = ""
        self._next_probe = 0.0

    def probe(self, parameters: dict[str, Any]) -> None:
        with self._probing:
            if not self.in_doubt:
                return
            if time.monotonic() < self._next_probe:
                raise psycopg.OperationalError(self._failure)
            try:
                psycopg.connect(**parameters).close()
            except psycopg.OperationalError as error:
                self._failure, self._next_probe = str(error), time.monotonic() + PROBE_GAP
                raise
            self.in_doubt = False


_server = _Server()


class _Preparing(psycopg.RawCursor[Any]):
    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        return super().execute(_numbered(query), params, **options, prepare=True)


@cache
def _numbered(query: str) -> bytes:
    """With `$1` for `%s`. psycopg would parse a long statement afresh each time to do this."""
    return (query % tuple(f"${n}" for n in range(1, query.count("%s") + 1))).encode()


class _Operations(DatabaseOperations):
    def last_executed_query(self, cursor: Any, sql: Any, params: Any) -> Any:
        """For Django's log of queries. A cursor keeps no text of a statement prepared earlier."""
        if isinstance(cursor, _Preparing):
            return self.compose_sql(sql, params)
        return super().last_executed_query(cursor, sql, params)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if not self.pool:
            return super().get_new_connection(conn_params)
        for _ in range(self.pool.max_size + 1):
            if _server.in_doubt:
                _server.probe(conn_params)
            try:
                connection = super().get_new_connection(conn_params)
            except PoolTimeout:
                _server.in_doubt = True
                raise
            if not _hung_up(connection):
                return connection
            _server.in_doubt = True
            connection.close()
            self.pool.putconn(connection)
        raise psycopg.OperationalError("the server closes every connection")

    def prepared_cursor(self) -> CursorWrapper:
        """For the few statements that are run all the time. Django's own are never prepared."""
        self.ensure_connection()
        return self._prepare_cursor(_Preparing(self.connection))  # type: ignore[attr-defined,no-any-return]

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _server.in_doubt = True
        super()._close()  # type: ignore[misc]


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    """An idle connection has nothing to read but the server's goodbye: no round trip is needed."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
