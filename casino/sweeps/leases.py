"""A lease lets one run of a sweep go ahead at a time, on any number of machines.

It is a row, and not an advisory lock: SQLite has none, and PgBouncer would hand a session's lock to
other clients. A thread renews it, so it outlives a killed worker by `TERM` at most.
"""

import logging
import threading
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import Error, connection
from django.db.models import Q
from django.db.models.functions import Now
from django.utils import timezone

from casino.models import SweepState

logger = logging.getLogger(__name__)

TERM = timedelta(seconds=30)
RENEWAL_GAP = timedelta(seconds=5)


class Lease:
    def __init__(self, name: str) -> None:
        self.name = name
        self.has_progressed = False
        """Set by the run, so that the next renewal is a heartbeat too."""
        self._holder = uuid.uuid4()
        self._sure_until = 0.0

    @property
    def is_held(self) -> bool:
        return time.monotonic() < self._sure_until

    def take(self) -> bool:
        # One that ends too far ahead was taken by a wrong clock, and must not block for as long.
        return self._extend(
            Q(held_until=None) | Q(held_until__lt=Now()) | Q(held_until__gt=Now() + 2 * TERM)
        )

    def renew(self) -> bool:
        heartbeat = {"heartbeat_at": timezone.now()} if self.has_progressed else {}
        self.has_progressed = False
        return self._extend(Q(holder=self._holder), **heartbeat)

    def give_back(self) -> None:
        mine = SweepState.objects.filter(name=self.name, holder=self._holder)
        mine.update(holder=None, held_until=None)

    def _extend(self, condition: Q, **changes: object) -> bool:
        asked_at = time.monotonic()
        is_mine = SweepState.objects.filter(condition, name=self.name).update(
            holder=self._holder, held_until=Now() + TERM, **changes
        )
        self._sure_until = asked_at + TERM.total_seconds() if is_mine else 0.0
        return bool(is_mine)


@contextmanager
def leased(name: str) -> Iterator[Lease | None]:
    """Hold the sweep's lease for the block, or yield None if another run has it."""
    lease = Lease(name)
    if not lease.take():
        yield None
        return
    finished = threading.Event()
    keeper = threading.Thread(target=_keep, args=(lease, finished), daemon=True)
    keeper.start()
    try:
        yield lease
    finally:
        finished.set()
        keeper.join()
        lease.give_back()


def _keep(lease: Lease, finished: threading.Event) -> None:
    while not finished.wait(RENEWAL_GAP.total_seconds()):
        try:
            if not lease.renew():
                return
        except Error as error:
            logger.warning("The sweep %s could not renew its lease: %s", lease.name, error)
        finally:
            connection.close()
