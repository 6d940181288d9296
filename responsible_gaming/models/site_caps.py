from typing import NamedTuple

from django.db import models
from django.db.models import F, Q

from casino.models import AppendOnly, Player
from responsible_gaming import wording
from responsible_gaming.models.limits import LimitKind
from responsible_gaming.periods import ADJECTIVES, Period


class Group(models.TextChoices):
    EVERYONE = "everyone", "All players"
    UNDER_AGE = "under_age", "Players under an age"
    UNCHECKED = "unchecked", "Players whose identity is unchecked"


class Key(NamedTuple):
    """Which cap a row is about. A later row with the same key replaces it."""

    group: str
    under_age: int
    kind: str
    period: str


class SiteCapTerms(models.Model):
    """Whom a cap for everyone binds, on what, and at how many cents or minutes."""

    Group = Group

    group = models.CharField(max_length=16, choices=Group)
    under_age = models.PositiveSmallIntegerField(default=0)
    """Zero, unless the group is by age."""
    kind = models.CharField(max_length=8, choices=LimitKind)
    period = models.CharField(max_length=8, choices=Period)
    amount = models.PositiveBigIntegerField(null=True)
    """None removes the cap."""

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.name}: {self.written}"

    @property
    def written(self) -> str:
        return "no cap" if self.amount is None else wording.quantity(self.kind, self.amount)

    @property
    def key(self) -> Key:
        return Key(self.group, self.under_age, self.kind, self.period)

    @property
    def whom(self) -> str:
        if self.group == Group.UNDER_AGE:
            return f"players under {self.under_age}"
        return Group(self.group).label.lower()

    @property
    def name(self) -> str:
        return f"{ADJECTIVES[self.period].capitalize()} {self.kind} cap for {self.whom}"


class SiteCap(SiteCapTerms, AppendOnly):
    """One change to a cap for everyone. It holds from `at` until the next with the same key."""

    at = models.DateTimeField()
    actor = models.ForeignKey(Player, models.PROTECT, related_name="+")
    approved_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """The second person, whom a looser cap needs."""
    reason = models.TextField()

    class Meta:
        verbose_name = "cap for everyone"
        verbose_name_plural = "caps for everyone"
        constraints = [
            models.CheckConstraint(
                name="site_cap_loosened_by_two",
                condition=Q(approved_by=None) | ~Q(approved_by=F("actor")),
            )
        ]
