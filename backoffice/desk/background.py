"""The state of the sweeps and the outbox, as the front page shows it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from backoffice.desk import cells
from casino import outbox, sweeps
from casino.lock import CLOCK_TOLERANCE, is_recent
from casino.models import OutboundEmail

SWEEPS_LATE = timedelta(minutes=2)
MAIL_LATE = timedelta(minutes=5)
FAILURE_IS_RECENT = timedelta(minutes=15)


@dataclass(frozen=True)
class Background:
    now: datetime
    last_sweep_age: int | None
    statuses: list[sweeps.Status]
    mail_waiting_since: datetime | None
    mail_failed_in_a_day: int

    def alarms(self) -> Iterator[str]:
        silence = self.last_sweep_age
        if silence is None or silence > SWEEPS_LATE.total_seconds():
            last = f"for {cells.age(self.now - timedelta(seconds=silence))}" if silence else "yet"
            yield (
                f"The sweeps have stopped: none has run {last}. Limits and breaks still hold, but "
                "no marker is raised and no e-mail is sent until the background jobs run."
            )
        elif overdue := [each.name for each in self.statuses if each.is_overdue]:
            yield f"Overdue sweeps: {', '.join(overdue)}. Limits and breaks still hold."
        failing = [
            s.name for s in self.statuses if is_recent(s.failed_at, within=FAILURE_IS_RECENT)
        ]
        if failing:
            yield f"Sweeps with recent failures: {', '.join(failing)}. The log names each."
        if self.mail_waiting_since and self.now - self.mail_waiting_since > MAIL_LATE:
            yield f"An e-mail has waited for {cells.age(self.mail_waiting_since)} to be sent."


def background_work() -> Background:
    now = timezone.now()
    failed = OutboundEmail.objects.filter(
        outbox.FAILED, tried_at__gt=now - timedelta(days=1), tried_at__lte=now + CLOCK_TOLERANCE
    )
    return Background(
        now, sweeps.last_sweep_age(), sweeps.statuses(), outbox.waiting_since(), failed.count()
    )
