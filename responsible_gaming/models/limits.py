from datetime import datetime

from django.db import models

from casino.lock import real_time
from casino.models import AppendOnly, Player
from responsible_gaming import wording
from responsible_gaming.periods import ADJECTIVES, Period


class LimitKind(models.TextChoices):
    DEPOSIT = "deposit"
    LOSS = "loss"
    WAGER = "wager"
    TIME = "time"


class Terms(models.Model):
    """Amounts are cents, or minutes for `time`. None is no limit."""

    Kind = LimitKind

    kind = models.CharField(max_length=8, choices=LimitKind)
    period = models.CharField(max_length=8, choices=Period)
    amount = models.PositiveBigIntegerField(null=True)
    """The player's own limit."""
    cap = models.PositiveBigIntegerField(null=True)
    """The operator's."""

    class Meta:
        abstract = True

    @property
    def name(self) -> str:
        return f"{ADJECTIVES[self.period]} {self.kind} limit"

    @property
    def in_force(self) -> int | None:
        return min((each for each in (self.amount, self.cap) if each is not None), default=None)


class Limit(Terms):
    """One kind of limit over one period, as it stands, with any increase that waits."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="limits", db_index=False)
    wanted = models.PositiveBigIntegerField(null=True)
    requested_at = models.DateTimeField(null=True)
    confirm_from = models.DateTimeField(null=True)
    confirm_until = models.DateTimeField(null=True, db_index=True)
    is_told = models.BooleanField(default=False, db_default=False)
    """The player has been told that they can confirm the increase."""

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", "period", name="one_limit")]
        indexes = [
            models.Index(
                fields=["confirm_from"], condition=models.Q(is_told=False), name="increase_to_tell"
            )
        ]

    def __str__(self) -> str:
        return self.name.capitalize()

    def is_pending(self, now: datetime) -> bool:
        return self.confirm_until is not None and real_time(now) < self.confirm_until


class LimitChange(Terms, AppendOnly):
    """Something that happened to a limit. `amount` and `cap` are those in force afterwards."""

    class Event(models.TextChoices):
        SET = "set"
        LOWERED = "lowered"
        REQUESTED = "requested", "Increase requested"
        RAISED = "raised", "Increase confirmed"
        CANCELLED = "cancelled", "Increase cancelled"
        LAPSED = "lapsed", "Increase lapsed"
        DECLINED = "declined", "Increase declined"
        CAPPED = "capped", "Cap changed"

    player = models.ForeignKey(Player, models.PROTECT, related_name="limit_changes", db_index=False)
    at = models.DateTimeField(db_index=True)
    event = models.CharField(max_length=16, choices=Event)
    wanted = models.PositiveBigIntegerField(null=True)
    """The increase that the event is about, if it is about one."""
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """The member of staff, if it was one."""
    reason = models.TextField(blank=True)

    class Meta:
        indexes = [models.Index(fields=["player", "at"], name="limit_change_by_time")]

    def __str__(self) -> str:
        own, cap, wanted = (
            wording.quantity(self.kind, each) for each in (self.amount, self.cap, self.wanted)
        )
        told = {
            "set": f"set to {own}",
            "lowered": f"lowered to {own}",
            "requested": f"change from {own} to {wanted} requested",
            "raised": "removed" if self.amount is None else f"raised to {own}",
            "capped": "cap removed" if self.cap is None else f"capped at {cap}",
        }.get(self.event, f"change to {wanted} {self.event}")
        return f"{self.name.capitalize()}: {told}"
