"""Beat's timetable."""

from typing import Any

from celery import beat

from casino.sweeps.schedule import TICK


class Scheduler(beat.Scheduler):
    """Celery's own counts from each last run, so a clock that is set back halts it for as long."""

    max_interval = TICK.seconds

    def tick(self, *arguments: Any, **options: Any) -> float:
        for entry in self.schedule.values():
            now = entry.default_now()
            if entry.last_run_at and entry.last_run_at > now:
                entry.last_run_at = now
                self.populate_heap()
        return super().tick(*arguments, **options)
