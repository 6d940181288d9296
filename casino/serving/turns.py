"""Decides which of a web worker's threads may run Django.

A worker has a thread for every open request, so that one that waits for its client costs nobody
anything. Only a few run at once: more would fight over the interpreter and the database's
connections. Each of those few has a turn, and a connection comes with it.
"""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import Enum

from django.db import DEFAULT_DB_ALIAS, connections

SLOW = 0.1
"""Seconds after which a turn counts as waiting for something, and another may run beside it."""


class Lane(Enum):
    """A queue of its own, so that a crowd in one delays no other."""

    SPINS = "spins"
    PAGES = "pages"
    CROWDS = "crowds"
    """An answer that many wait for. It goes before the other lanes."""
    DOWNLOADS = "downloads"


@dataclass(eq=False, slots=True)
class _Turn:
    lane: Lane
    since: float
    """When it joined the queue, and then when it began."""
    go: threading.Lock = field(default_factory=threading.Lock)


class Turns:
    """Hands out at most `most` turns at once, in order of arrival. The last is kept for spins.

    A lane runs `abreast` at a time, not counting those that have become slow.
    """

    def __init__(self, *, most: int, abreast: int) -> None:
        self._most = most
        self._abreast = dict.fromkeys(Lane, 1) | {Lane.SPINS: abreast, Lane.PAGES: abreast}
        self._mutex = threading.Lock()
        self._running: list[_Turn] = []
        self._waiting: dict[Lane, deque[_Turn]] = {lane: deque() for lane in Lane}
        # Django would give each thread a connection of its own, and SQLite's stay open.
        self._connections = [connections.create_connection(DEFAULT_DB_ALIAS) for _ in range(most)]
        for connection in self._connections:
            connection.inc_thread_sharing()

    @contextmanager
    def taken(self, lane: Lane) -> Iterator[None]:
        turn = _Turn(lane, time.monotonic())
        turn.go.acquire()
        with self._mutex:
            self._waiting[lane].append(turn)
            self._admit()
        turn.go.acquire()
        connection = connections[DEFAULT_DB_ALIAS] = self._connections.pop()
        try:
            yield
        finally:
            del connections[DEFAULT_DB_ALIAS]
            self._connections.append(connection)
            with self._mutex:
                self._running.remove(turn)
                self._admit()

    def pass_the_slow(self) -> None:
        """Call it every `SLOW` seconds, or a queue moves only when a turn is asked for or ends."""
        with self._mutex:
            self._admit()

    def _admit(self) -> None:
        now = time.monotonic()
        while len(self._running) < self._most and (
            heads := [q[0] for q in self._waiting.values() if q and self._has_room(q[0].lane, now)]
        ):
            turn = min(heads, key=lambda each: (each.lane is not Lane.CROWDS, each.since))
            self._waiting[turn.lane].popleft()
            turn.since = now
            self._running.append(turn)
            turn.go.release()

    def _has_room(self, lane: Lane, now: float) -> bool:
        own = [each for each in self._running if each.lane is lane]
        if sum(now - each.since < SLOW for each in own) >= self._abreast[lane]:
            return False
        if lane is Lane.SPINS:
            return True
        if lane is Lane.DOWNLOADS and len(own) >= self._most - 2:  # one for spins, one for pages
            return False
        return sum(each.lane is not Lane.SPINS for each in self._running) < self._most - 1
