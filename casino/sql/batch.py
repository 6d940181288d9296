"""An operation's reads in one statement, and its writes in another.

Code inside `batched` calls `first_row`, `write` and `insert` as it would outside, and sees the same
data. A read that was left out of the batch costs a statement, and is never wrong.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections

from casino.sql.running import ON_POSTGRES, Row, cursor_of, fetch, rows

Read = tuple[Any, ...]
"""The arguments of a call of `first_row`: a SELECT of one row at most, and its parameters."""

_FOUND = "batch_found"
_columns: dict[str, list[tuple[int, int]]] = {}


@dataclass(eq=False, slots=True)
class Write:
    """An INSERT or UPDATE that returns one column: the keys of its rows."""

    sql: str
    params: list[Any]
    """An earlier `Write` of one row stands for that row's key."""
    then: Callable[[list[Any]], None] | None = None
    keys: list[Any] | None = None


class _Batch:
    def __init__(self, connection: Any, reads: Sequence[Read]) -> None:
        self.connection = connection
        self.answers = _read_together(connection, reads)
        self.waiting: list[Write] = []
        self.is_open, self._is_sending = True, False

    def add(self, write: Write) -> None:
        table = _table_of(write.sql)
        # The parts of one statement cannot see each other's rows.
        if any(_table_of(each.sql) == table for each in self.waiting):
            self.send()
        for read in [each for each in self.answers if table in each[0]]:
            del self.answers[read]
        self.waiting.append(write)

    def send(self) -> None:
        writes, self.waiting, self._is_sending = self.waiting, [], True
        try:
            _send(self.connection, writes)
        finally:
            self._is_sending = False

    def before_statement(self, execute: Callable[..., Any], sql: Any, *more: Any) -> Any:
        """Any other statement finds the writes done. One that may itself write ends the batch."""
        if not self._is_sending:
            self.send()
            if not str(sql).lstrip().startswith("SELECT"):
                self.answers, self.is_open = {}, False
        return execute(sql, *more)


_batch: ContextVar[_Batch | None] = ContextVar("batch", default=None)


@contextmanager
def batched(*reads: Read) -> Iterator[None]:
    """Make these reads now, and keep written-out writes until the end or the next statement.

    Enter it just inside `locked`, which keeps what was read from changing and rolls back a failure.
    A record that is inserted inside has no automatic key until it is sent.
    """
    connection = connections[DEFAULT_DB_ALIAS]
    if not connection.in_atomic_block:
        raise RuntimeError("A batch may only run inside a transaction.")
    batch = _Batch(connection, reads)
    token = _batch.set(batch)
    try:
        with connection.execute_wrapper(batch.before_statement):
            yield
            batch.send()
    finally:
        _batch.reset(token)


def first_row(sql: str, *params: Any) -> Row | None:
    if (batch := _batch.get()) and (read := (sql, *params)) in batch.answers:
        return batch.answers[read]
    return next(iter(rows(sql, *params)), None)


def write(sql: str, *params: Any, then: Callable[[list[Any]], None] | None = None) -> Write:
    """Run an INSERT or UPDATE that returns its rows' keys, which `then` is given once it has."""
    statement = Write(sql, list(params), then)
    if (batch := _batch.get()) and batch.is_open:
        batch.add(statement)
    else:
        _send(connections[DEFAULT_DB_ALIAS], [statement])
    return statement


def write_now(sql: str, *params: Any) -> list[Any]:
    """As `write`, for a caller that needs the keys at once. Writes that wait are sent with it."""
    statement = write(sql, *params)
    if batch := _batch.get():
        batch.send()
    return statement.keys or []


def _read_together(connection: Any, reads: Sequence[Read]) -> dict[Read, Row | None]:
    sql = _joined(tuple(read[0] for read in reads))
    with cursor_of(connection) as cursor:
        (row,) = fetch(cursor, sql, chain.from_iterable(read[1:] for read in reads))
        if sql not in _columns:
            starts = [n for n, column in enumerate(cursor.description) if column[0] == _FOUND]
            _columns[sql] = list(pairwise([*starts, len(row)]))
    return {
        read: row[start + 1 : end] if row[start] else None
        for read, (start, end) in zip(reads, _columns[sql], strict=True)
    }


@cache
def _joined(selects: tuple[str, ...]) -> str:
    """One row: for each SELECT, a column that says whether it found anything, and then its own."""
    joins = (
        f"LEFT JOIN (SELECT 1 AS {_FOUND}, q.* FROM ({select}) q) r{n} ON true"  # noqa: S608
        for n, select in enumerate(selects)
    )
    columns = ", ".join(f"r{n}.*" for n in range(len(selects)))
    return f"SELECT {columns} FROM (SELECT 1) one {' '.join(joins)}"  # noqa: S608


def _send(connection: Any, writes: list[Write]) -> None:
    """SQLite cannot write to several tables in one statement, and has no round trip to spare."""
    if ON_POSTGRES and len(writes) > 1:
        _send_together(connection, writes)
        return
    for each in writes:
        with cursor_of(connection) as cursor:
            found = fetch(cursor, each.sql, map(_value_of, each.params))
        _finish(each, [key for (key,) in found])


def _send_together(connection: Any, writes: list[Write]) -> None:
    parts, params = [], []
    for each in writes:
        links = []
        for position, param in enumerate(each.params):
            if type(param) is not Write:
                params.append(param)
            elif param.keys is None:
                links.append((position, writes.index(param)))
            else:
                params.append(param.keys[0])
        parts.append((each.sql, tuple(links)))
    with cursor_of(connection) as cursor:
        (row,) = fetch(cursor, _chained(tuple(parts)), params)
    for each, keys in zip(writes, row, strict=True):
        _finish(each, keys)


@cache
def _chained(parts: tuple[tuple[str, tuple[tuple[int, int], ...]], ...]) -> str:
    """Each part is a statement, and which of its parameters are the keys of which earlier parts."""
    steps = []
    for n, (sql, links) in enumerate(parts):
        first, *pieces = sql.split("%s")
        marks = {position: f"(TABLE w{earlier})" for position, earlier in links}
        rest = "".join(marks.get(position, "%s") + piece for position, piece in enumerate(pieces))
        steps.append(f"w{n} AS ({first}{rest})")
    keys = ", ".join(f"ARRAY(TABLE w{n})" for n in range(len(parts)))
    return f"WITH {', '.join(steps)} SELECT {keys}"


def _value_of(param: Any) -> Any:
    return param.keys[0] if isinstance(param, Write) and param.keys else param


def _finish(write: Write, keys: list[Any]) -> None:
    write.keys = keys
    if write.then:
        write.then(keys)


@cache
def _table_of(sql: str) -> str:
    if not (found := re.match(r"\s*(?:INSERT INTO|UPDATE) (\w+)", sql)):
        raise ValueError(f"Not an INSERT or an UPDATE: {sql}")
    return found[1]
