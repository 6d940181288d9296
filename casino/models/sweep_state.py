from datetime import datetime

from django.db import models
from django.utils import timezone


class SweepState(models.Model):
    """One sweep's lease, heartbeat and failures. See `casino.sweeps`."""

    name = models.CharField(max_length=100, primary_key=True)
    expected_since = models.DateTimeField(default=timezone.now)
    holder = models.UUIDField(null=True)
    """The run that has the lease."""
    held_until = models.DateTimeField(null=True)
    """By the database's clock, which all machines share."""
    heartbeat_at = models.DateTimeField(null=True)
    """When a run last finished or, during a long one, got further."""
    failures = models.PositiveBigIntegerField(default=0)
    failed_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name

    @property
    def silent_since(self) -> datetime:
        return self.heartbeat_at or self.expected_since
