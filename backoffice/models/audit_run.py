from datetime import timedelta

from django.db import models


class AuditRun(models.Model):
    """One run of the audit, from the shell or by night."""

    STUCK_AFTER = timedelta(hours=6)

    night = models.DateField(null=True, unique=True)
    """Set on a nightly run, so that several workers make only one."""
    started_at = models.DateTimeField(db_index=True)
    finished_at = models.DateTimeField(null=True)
    players = models.PositiveIntegerField(default=0)
    fault_count = models.PositiveIntegerField(default=0)
    faults = models.JSONField(default=list)
    """The first of them, as sentences."""
    unsound = models.JSONField(null=True)
    """The ids of the players with a fault. None until it ends, and for an earlier version's."""

    def __str__(self) -> str:
        return f"Audit of {self.started_at:%Y-%m-%d %H:%M} UTC"

    @property
    def result(self) -> str:
        if self.finished_at is None:
            return "unfinished"
        return "failed" if self.fault_count else "passed"
