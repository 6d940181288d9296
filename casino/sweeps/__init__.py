"""Periodic work. Deadlines are columns, and a sweep is safe to run twice or late."""

from casino.sweeps.rows import for_each, note_failure, note_progress
from casino.sweeps.schedule import Sweep, declared, expect_all, sweep
from casino.sweeps.status import Status, last_sweep_age, overdue_sweeps, seconds_since, statuses

__all__ = [
    "Status",
    "Sweep",
    "declared",
    "expect_all",
    "for_each",
    "last_sweep_age",
    "note_failure",
    "note_progress",
    "overdue_sweeps",
    "seconds_since",
    "statuses",
    "sweep",
]
