"""Periodic work. Deadlines are columns, and a sweep is safe to run twice or late."""

from collections.abc import Callable
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from casino.celery import app
from casino.models import Site

Sweep = Callable[[], None]


def sweep(*, every: timedelta) -> Callable[[Sweep], Sweep]:
    """Have beat run the function. It stays a plain function, for whoever calls it directly."""

    def register(function: Sweep) -> Sweep:
        name = f"{function.__module__}.{function.__name__}"

        @app.task(name=name)
        def task() -> None:
            try:
                function()
                Site.objects.update(last_sweep_at=timezone.now())
            finally:
                connection.close()

        # With an expiry, the sweeps that pile up while no worker runs are dropped.
        seconds = every.total_seconds()
        app.add_periodic_task(seconds, task.s(), name=name, expires=seconds)
        return function

    return register


def last_sweep_age() -> int | None:
    """Seconds since a worker last finished a sweep, or None if none ever has."""
    last = Site.objects.values_list("last_sweep_at", flat=True).get()
    return None if last is None else max(0, int((timezone.now() - last).total_seconds()))
