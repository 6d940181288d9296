"""How the sweeps are doing, for `/healthz`, the metrics and the desk."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from casino.models import Site, SweepState
from casino.sweeps.schedule import declared

GRACE = timedelta(minutes=1)
"""Long enough for a killed worker's lease to end, and for another run to follow."""


@dataclass(frozen=True)
class Status:
    name: str
    every: timedelta
    is_overdue: bool
    heartbeat_at: datetime | None = None
    failures: int = 0
    failed_at: datetime | None = None


def statuses() -> list[Status]:
    states, now = SweepState.objects.in_bulk(), timezone.now()
    return [
        _status(name, sweep.every, states.get(name), now)
        for name, sweep in sorted(declared().items())
    ]


def overdue_sweeps() -> list[str]:
    return [status.name for status in statuses() if status.is_overdue]


def last_sweep_age() -> int | None:
    """Seconds since a worker last finished a sweep, or None if none ever has."""
    last = Site.objects.values_list("last_sweep_at", flat=True).get()
    return None if last is None else seconds_since(last)


def seconds_since(moment: datetime) -> int:
    return max(0, int((timezone.now() - moment).total_seconds()))


def _status(name: str, every: timedelta, state: SweepState | None, now: datetime) -> Status:
    if state is None:
        return Status(name, every, is_overdue=True)
    # A heartbeat from a clock that was ahead must not vouch for the sweep until then.
    is_overdue = abs(now - state.silent_since) > every + GRACE
    return Status(name, every, is_overdue, state.heartbeat_at, state.failures, state.failed_at)
