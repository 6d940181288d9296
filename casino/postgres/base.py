"""Hands out only live connections, and fails at once while the server is away.

Left alone, the pool hands out each dead connection once after a restart, and makes every request
wait out its timeout while the server is down, without saying why. It would also keep
its connections to a server that has become a standby.
"""

import logging
import select
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, cached_property
from typing import Any

import psycopg
from django.conf import settings
from django.db import OperationalError
from django.db.backends.postgresql import base
from django.db.backends.postgresql.operations import DatabaseOperations
from django.db.backends.utils import CursorWrapper
from django.db.utils import DatabaseErrorWrapper
from psycopg_pool import PoolTimeout

from casino.postgres import pooler
from casino.postgres.failover import PrimaryFirst
from casino.postgres.times import with_quick_times

logger = logging.getLogger(__name__)

PROBE_GAP = 0.5
"""Seconds for which one failed attempt to connect answers for every thread."""

_SESSION = (
    f"-c lock_timeout={pooler.LOCK_TIMEOUT} -c tcp_keepalives_idle=10 -c tcp_keepalives_interval=2"
)


class _Server:
    """What this process knows of the server. It is in doubt until a connection has been made."""

    def __init__(self) -> None:
        self.in_doubt = True
        self.is_pooler: bool = settings.DATABASE_POOLER
        self._probing = threading.Lock()
        self._next_drain = 0.0
        self._failure = ""
        self._next_probe = 0.0

    def probe(self, parameters: dict[str, Any]) -> None:
        with self._probing:
            if not self.in_doubt:
                return
            if time.monotonic() < self._next_probe:
                raise psycopg.OperationalError(self._failure)
            try:
                with psycopg.connect(**parameters) as connection:
                    if not self.is_pooler and pooler.dropped_our_options(connection):
                        logger.warning("The database ignores `options`. %s", pooler.ADVICE)
                        self.is_pooler = True
            except psycopg.OperationalError as error:
                self._failure, self._next_probe = str(error), time.monotonic() + PROBE_GAP
                if "unsupported startup parameter" in self._failure:
                    self._failure = f"{self._failure.strip()}. {pooler.ADVICE}"
                raise psycopg.OperationalError(self._failure) from error
            self.in_doubt = False

    def let_go(self, pool: Any) -> None:
        """Connect anew, since the address may by now lead to another server."""
        if pool and time.monotonic() >= self._next_drain:
            self._next_drain = time.monotonic() + PROBE_GAP
            pool.drain()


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


class _Errors(DatabaseErrorWrapper):
    """A server that takes no writes is an outage, which Django would call an internal error."""

    wrapper: Any

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        if isinstance(error, psycopg.errors.ReadOnlySqlTransaction):
            self.wrapper.errors_occurred = True
            _server.let_go(self.wrapper.pool)
            raise OperationalError(*error.args).with_traceback(traceback) from error
        super().__exit__(kind, error, traceback)


class DatabaseWrapper(base.DatabaseWrapper):
    ops_class = _Operations

    def __init__(self, settings_dict: dict[str, Any], *args: Any, **kwargs: Any) -> None:
        super().__init__(settings_dict, *args, **kwargs)
        if pool := settings_dict["OPTIONS"].get("pool"):
            pool.setdefault("connection_class", PrimaryFirst)

    @cached_property
    def wrap_database_errors(self) -> DatabaseErrorWrapper:
        return _Errors(self)

    def get_connection_params(self) -> dict[str, Any]:
        parameters = super().get_connection_params()
        parameters["context"] = with_quick_times(parameters["context"])
        if not settings.DATABASE_POOLER:  # the operator's own come last, and so prevail
            parameters["options"] = f"{_SESSION} {parameters.get('options', '')}"
        return parameters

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
                if _server.is_pooler:
                    connection.cursor_factory = pooler.TimedCursor
                return connection
            _server.in_doubt = True
            connection.close()
            self.pool.putconn(connection)
        raise psycopg.OperationalError("the server closes every connection")

    def prepared_cursor(self) -> CursorWrapper:
        """For the few statements that are run all the time. Django's own are never prepared."""
        self.ensure_connection()
        if _server.is_pooler:
            return self.cursor()
        return self._prepare_cursor(_Preparing(self.connection))  # type: ignore[attr-defined,no-any-return]

    @contextmanager
    def advisory_lock(self, key: int) -> Iterator[None]:
        """Wait for the lock, however long it takes, and hold it across transactions."""
        self.ensure_connection()
        if _server.is_pooler:
            # Only an open transaction keeps its server's connection, so one is kept aside.
            with self.wrap_database_errors:
                aside = PrimaryFirst.connect(**self.get_connection_params())
            with aside:
                with self.wrap_database_errors:
                    aside.execute("SET LOCAL lock_timeout = 0")
                    aside.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
                    aside.execute("SELECT pg_advisory_xact_lock(%s)", [key])
                yield
            return
        with self.cursor() as cursor:
            cursor.execute("SET lock_timeout = 0")
            cursor.execute("SELECT pg_advisory_lock(%s)", [key])
        try:
            yield
        finally:
            with self.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
                cursor.execute("RESET lock_timeout")

    def _close(self) -> None:
        if self.connection is not None and self.connection.broken:
            _server.in_doubt = True
        super()._close()  # type: ignore[misc]


def _hung_up(connection: psycopg.Connection[Any]) -> bool:
    """An idle connection has nothing to read but the server's goodbye: no round trip is needed."""
    poll = select.poll()
    poll.register(connection.fileno(), select.POLLIN)
    return bool(poll.poll(0))
