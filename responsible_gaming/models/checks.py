from datetime import date, datetime, timedelta

from django.db import models
from django.db.models import Exists, OuterRef, Q

from casino.models import AppendOnly, Player
from casino.privacy.mentions import MentioningText
from responsible_gaming.periods import day_of


class Checks(models.QuerySet["Check"]):
    def current(self) -> "Checks":
        """Each player's latest of each kind, which is the one that counts."""
        later = Check.objects.filter(
            player=OuterRef("player"), kind=OuterRef("kind"), pk__gt=OuterRef("pk")
        )
        return self.filter(~Exists(later))

    def valid(self, now: datetime) -> "Checks":
        """The twin of `Check.is_valid`, for lists."""
        unexpired = Q(expires_at=None) | Q(expires_at__gt=now)
        return self.current().filter(unexpired, result=Check.Result.PASSED)


class Check(AppendOnly):
    """What staff saw of a player's identity or funds, and what they found. It holds no document."""

    class Kind(models.TextChoices):
        IDENTITY = "identity", "Identity and age"
        FUNDS = "funds", "Source of funds"

    class Result(models.TextChoices):
        PASSED = "passed"
        FAILED = "failed"
        UNDER_AGE = "under_age", "Under 18"
        VOID = "void"
        """Not a finding: the name or birth date changed after the check before this one."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="checks", db_index=False)
    kind = models.CharField(max_length=8, choices=Kind)
    at = models.DateTimeField(db_index=True)
    actor = models.ForeignKey(Player, models.PROTECT, related_name="+")
    seen = MentioningText()
    result = models.CharField(max_length=16, choices=Result)
    expires_at = models.DateTimeField(null=True)
    """When one that passed stops counting, and the next is due."""

    objects = Checks.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["player", "kind", "id"], name="check_by_player"),
            models.Index(fields=["result", "expires_at"], name="check_by_expiry"),
        ]

    def __str__(self) -> str:
        return f"Check of {self.get_kind_display().lower()}"

    @property
    def valid_until(self) -> date | None:
        """The last day on which it counts."""
        return day_of(self.expires_at - timedelta(microseconds=1)) if self.expires_at else None

    def is_valid(self, moment: datetime) -> bool:
        is_unexpired = self.expires_at is None or moment < self.expires_at
        return self.result == self.Result.PASSED and is_unexpired
