"""Keeps the web server and the jobs from writing while their clock differs from the database's.

A time that is written ahead cannot be taken back. SQLite has no clock but this machine's, so only
PostgreSQL can tell.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db import OperationalError, connection
from django.db.backends.signals import connection_created
from django.utils import timezone

from casino.lock import CLOCK_TOLERANCE

TRUSTED_FOR = timedelta(seconds=10)
"""How long one comparison stands, by this machine's clock: so a jump of that clock ends it."""

_WRITES = re.compile(r"\s*(WITH\b.*\b)?(INSERT|UPDATE|DELETE)\b", re.IGNORECASE | re.DOTALL)


class WrongClock(OperationalError):
    """As for a database that is read-only, a request gets `busy` and a sweep waits."""


@dataclass(frozen=True)
class _Comparison:
    at: datetime
    problem: str | None


_last: _Comparison | None = None


def install() -> None:
    """Guard every connection that this process opens from now on."""
    connection_created.connect(_guard)


def problem() -> str | None:
    """What is wrong with this machine's clock, as a sentence for the operator."""
    global _last
    if connection.vendor != "postgresql":
        return None
    known = _last
    if known is None or abs(timezone.now() - known.at) > TRUSTED_FOR:
        _last = known = _compare()
    return known.problem


def refuse_writes(execute: Callable[..., Any], sql: Any, *arguments: Any) -> Any:
    if _WRITES.match(str(sql)) and (why := problem()):
        raise WrongClock(why)
    return execute(sql, *arguments)


def _guard(connection: Any, **_: Any) -> None:
    if connection.vendor == "postgresql" and refuse_writes not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, refuse_writes)  # others are taken off the end


def _compare() -> _Comparison:
    with connection.cursor() as cursor:
        cursor.execute("SELECT clock_timestamp()")
        (theirs,) = cursor.fetchone()
    ours = timezone.now()
    if abs(ours - theirs) <= CLOCK_TOLERANCE:
        return _Comparison(ours, None)
    return _Comparison(
        ours,
        f"This machine's clock says {ours:%Y-%m-%d %H:%M:%S} UTC, and the database's says "
        f"{theirs:%Y-%m-%d %H:%M:%S}. Nothing is written until the two clocks are within "
        f"{CLOCK_TOLERANCE.seconds // 60} minutes.",
    )
