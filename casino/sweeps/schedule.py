"""Declaring sweeps, and running each in the worker when it is due."""

import logging
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cache, wraps
from typing import Any

from celery import signals
from django.db import Error, connection, transaction
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from casino.celery import app
from casino.models import Site, SweepState
from casino.serving import clock_guard
from casino.sweeps import rows
from casino.sweeps.leases import leased

logger = logging.getLogger(__name__)

Sweep = Callable[[], None]

TICK = timedelta(seconds=10)
"""Beat offers a slower sweep this often, and its heartbeat says if it is due. So a restart or an
outage puts off none by a whole interval."""


@dataclass(frozen=True)
class Declared:
    name: str
    every: timedelta
    function: Sweep
    under_way: threading.Lock = field(default_factory=threading.Lock)

    def run(self, *, only_if_due: bool = False) -> None:
        """Run it under its lease, or return at once if it is running anywhere."""
        # Asked before the database is, so that a sweep cannot take a second thread by waiting.
        if not self.under_way.acquire(blocking=False):
            return
        try:
            state, _ = SweepState.objects.get_or_create(name=self.name)
            if not only_if_due or abs(timezone.now() - state.silent_since) >= self.every - TICK:
                self._run_leased()
        except rows.Interrupted:
            logger.warning("The sweep %s stopped early, and leaves the rest for later.", self.name)
        except Error as error:
            logger.warning("The database failed the sweep %s: %s", self.name, error)
        finally:
            self.under_way.release()
            connection.close()

    def _run_leased(self) -> None:
        with leased(self.name) as lease, rows.running(self.name, lease):
            if not lease:
                return
            try:
                self.function()
            except Exception as error:
                rows.note_failure("its whole run", error)
                return
            with transaction.atomic():
                SweepState.objects.filter(name=self.name).update(heartbeat_at=timezone.now())
                Site.objects.update(last_sweep_at=timezone.now())


_declared: dict[str, Declared] = {}


def sweep(*, every: timedelta) -> Callable[[Sweep], Sweep]:
    """Have the worker run the function, whose name becomes the sweep's.

    It stays a plain function for whoever calls it directly, with no lease and no heartbeat.
    """

    def register(function: Sweep) -> Sweep:
        name, path = function.__name__, f"{function.__module__}.{function.__name__}"
        if name in _declared and _declared[name].function.__module__ != function.__module__:
            raise ValueError(f"Two apps have a sweep named {name}.")
        _declared[name] = this = Declared(name, every, function)

        @app.task(name=path)
        def task(only_if_due: bool = False) -> None:
            this.run(only_if_due=only_if_due)

        # With an expiry, the sweeps that pile up while no worker runs are dropped.
        seconds = min(every, TICK).total_seconds()
        app.add_periodic_task(seconds, task.s(only_if_due=True), name=path, expires=seconds)

        @wraps(function)
        def direct() -> None:
            with rows.running(name):
                function()

        return direct

    return register


@cache
def declared() -> Mapping[str, Declared]:
    """Every app's sweeps, by name."""
    autodiscover_modules("tasks")
    return _declared


def expect_all() -> None:
    """Start the wait for each sweep that has never run, which is overdue until this is said."""
    states = [SweepState(name=name) for name in declared()]
    SweepState.objects.bulk_create(states, ignore_conflicts=True)


@signals.worker_init.connect
def _make_room(sender: Any, **_: Any) -> None:
    """Give each sweep a thread and a connection, so that none waits for another's.

    The spare thread turns away second runs, and the spare connection renews leases.
    """
    sender.concurrency = len(declared()) + 1
    if pool := connection.settings_dict["OPTIONS"].get("pool"):
        connection.close_pool()  # type: ignore[attr-defined]
        pool["max_size"] = max(pool["max_size"], sender.concurrency)


@signals.worker_init.connect
def _guard_the_clock(**_: Any) -> None:
    clock_guard.install()


@signals.worker_shutting_down.connect
def _stop_between_rows(**_: Any) -> None:
    rows.worker_is_stopping.set()
