"""Going through a sweep's rows: one row, one transaction, one failure."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from django.db import connection
from django.db.models import F, Model, QuerySet
from django.utils import timezone

from casino.models import SweepState
from casino.sweeps.leases import Lease

logger = logging.getLogger(__name__)

M = TypeVar("M", bound=Model)

worker_is_stopping = threading.Event()


class Interrupted(BaseException):
    """The run has lost its lease, or its worker is stopping. No handler of a row may catch it."""


@dataclass(frozen=True)
class _Run:
    name: str
    lease: Lease | None


_run: ContextVar[_Run | None] = ContextVar("run", default=None)


@contextmanager
def running(name: str, lease: Lease | None = None) -> Iterator[None]:
    """Within the block, failures and progress are this sweep's."""
    token = _run.set(_Run(name, lease))
    try:
        yield
    finally:
        _run.reset(token)


def for_each(rows: QuerySet[M], work: Callable[[M], object]) -> bool:
    """Call `work` with each row. If it raises, that is logged and counted, and the rest go on.

    `work` makes its changes in one transaction of its own, usually `locked(player)`. Each row is
    read in its turn, so one that no longer matches is left out, and one that cannot be read fails
    alone. Returns whether none failed.
    """
    is_clean = True
    for pk in list(rows.values_list("pk", flat=True)):
        _stop_if_interrupted()
        try:
            for row in rows.filter(pk=pk)[:1]:
                work(row)
        except Exception as error:
            note_failure(f"{rows.model._meta.label} {pk}", error)
            is_clean = False
        else:
            note_progress()
    return is_clean


def note_failure(subject: str, error: Exception | None = None) -> None:
    """Log and count a failure of the sweep under way.

    Raises if the database cannot count it, which ends a sweep whose every row would fail.
    """
    run = _run.get()
    fields = {"sweep": run and run.name}
    logger.error("A sweep failed at %s", subject, exc_info=error, extra={"fields": fields})
    if connection.errors_occurred and not connection.in_atomic_block:
        connection.close()  # it may be broken, and the next row gets another
    if run:
        SweepState.objects.get_or_create(name=run.name)
        SweepState.objects.filter(name=run.name).update(
            failures=F("failures") + 1, failed_at=timezone.now()
        )


def note_progress() -> None:
    """Keep a long run's heartbeat going. Raises `Interrupted` if the run must stop here."""
    if (run := _run.get()) and run.lease:
        run.lease.has_progressed = True
    _stop_if_interrupted()


def _stop_if_interrupted() -> None:
    run = _run.get()
    if run and run.lease and (worker_is_stopping.is_set() or not run.lease.is_held):
        raise Interrupted
