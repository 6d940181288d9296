from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils.translation import gettext as _

from casino.models import AppendOnly, Player
from casino.privacy.mentions import MentioningText
from responsible_gaming import wording
from responsible_gaming.periods import months_after

LEAST_INDEFINITE_MONTHS = 12


class Break(AppendOnly):
    """Only a time-out ends at `until`. The others end by a `ReturnRequest` or a `Lifting`."""

    class Kind(models.TextChoices):
        TIME_OUT = "time_out", "Time-out"
        SELF_EXCLUSION = "self_exclusion", "Self-exclusion"
        SUSPENSION = "suspension"

    player = models.ForeignKey(Player, models.PROTECT, related_name="breaks")
    kind = models.CharField(max_length=16, choices=Kind)
    started_at = models.DateTimeField(db_index=True)
    until = models.DateTimeField(null=True)
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """The member of staff who recorded or imposed it."""
    reason = MentioningText(blank=True)

    class Meta:
        constraints = [
            models.CheckConstraint(
                name="time_out_has_an_end", condition=~Q(kind="time_out") | Q(until__isnull=False)
            )
        ]

    def __str__(self) -> str:
        if self.kind == self.Kind.SUSPENSION:
            return _("Suspension")
        if self.until is None:
            return _("Indefinite self-exclusion")
        until = {"time": wording.when(self.until)}
        if self.kind == self.Kind.TIME_OUT:
            return _("Time-out until %(time)s") % until
        return _("Self-exclusion until at least %(time)s") % until

    @property
    def term_ends_at(self) -> datetime:
        return self.until or months_after(self.started_at, LEAST_INDEFINITE_MONTHS)


class Lifting(AppendOnly):
    """The end of a suspension."""

    suspension = models.OneToOneField(Break, models.PROTECT, related_name="lifting")
    at = models.DateTimeField()
    proposed_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    approved_by = models.ForeignKey(Player, models.PROTECT, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(name="lifted_by_two", condition=~Q(proposed_by=F("approved_by")))
        ]

    def __str__(self) -> str:
        return f"Lifting of suspension {self.suspension_id}"


class ReturnRequest(models.Model):
    """At `effective_at`, it ends every exclusion that began before it was made."""

    class Status(models.TextChoices):
        OPEN = "open"
        APPROVED = "approved"
        DECLINED = "declined"
        CANCELLED = "cancelled"

    player = models.ForeignKey(Player, models.PROTECT, related_name="return_requests")
    asked_at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN, db_index=True)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    reason = models.TextField(blank=True)
    effective_at = models.DateTimeField(null=True)

    class Meta:
        verbose_name = "request to return"
        verbose_name_plural = "requests to return"

    def __str__(self) -> str:
        return f"Request to return {self.pk}"


class Attempt(AppendOnly):
    """A deposit or spin that a limit, a break or a hold refused."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="attempts", db_index=False)
    at = models.DateTimeField()
    purpose = models.CharField(max_length=8)
    code = models.CharField(max_length=32)
    amount = models.BigIntegerField(null=True)
    message = models.TextField()

    class Meta:
        indexes = [models.Index(fields=["player", "at"], name="attempt_by_time")]

    def __str__(self) -> str:
        return f"Refused {self.purpose} ({self.code.replace('_', ' ')})"
