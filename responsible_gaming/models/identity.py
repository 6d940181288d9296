from datetime import datetime

from django.db import models
from django.db.models import Exists, OuterRef, Q

from casino.lock import real_time
from casino.models import Player
from responsible_gaming.models.breaks import Break


class Mailbox(models.Model):
    """An address that a player has ever used, as `resemblance.mailbox` spells it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="mailboxes")
    address = models.CharField(max_length=254)

    class Meta:
        constraints = [models.UniqueConstraint("address", "player", name="one_mailbox")]

    def __str__(self) -> str:
        return self.address


class Matches(models.QuerySet["IdentityMatch"]):
    def holding(self, now: datetime) -> "Matches":
        """Those that keep their player from depositing and playing.

        `paused` is a twin of `bars.bars_of` for the other account, and counts a break unless it is
        known to be over. `tests/responsible_gaming/test_twins.py` ties the two.
        """
        paused = Break.objects.filter(player=OuterRef("other")).exclude(
            Q(kind=Break.Kind.TIME_OUT, until__lte=real_time(now))
            | Q(kind=Break.Kind.SUSPENSION, lifting__isnull=False)
            | Q(kind=Break.Kind.SELF_EXCLUSION)  # it makes the match a lasting one
        )
        return self.exclude(status="cleared").filter(Q(is_temporary=False) | Exists(paused))


class IdentityMatch(models.Model):
    """`player` resembles `other`, who was on a break or closed. It holds `player` until cleared."""

    class Ground(models.TextChoices):
        EMAIL = "email", "The same e-mail address, but for dots or a tag"
        NAME = "name", "The same birth date and a similar name"
        BANK = "bank", "The same bank account"

    class Status(models.TextChoices):
        OPEN = "open"
        CLEARED = "cleared"
        CONFIRMED = "confirmed", "The same person"

    player = models.ForeignKey(Player, models.PROTECT, related_name="matches", db_index=False)
    other = models.ForeignKey(Player, models.PROTECT, related_name="+")
    ground = models.CharField(max_length=8, choices=Ground)
    found_at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN, db_index=True)
    decided_at = models.DateTimeField(null=True)
    decided_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    is_temporary = models.BooleanField(default=False, db_default=False)
    """The account was there first, so it is held only while `other` is timed out or suspended."""

    objects = Matches.as_manager()

    class Meta:
        verbose_name_plural = "identity matches"
        constraints = [
            models.UniqueConstraint(
                fields=["player", "other"],
                condition=~models.Q(status="cleared"),
                name="one_hold_for_a_pair",
            )
        ]
        indexes = [models.Index(fields=["player"], name="match_by_player")]

    def __str__(self) -> str:
        return f"Identity match {self.pk}"
