"""The draw of a shared table, and the slips that wait for it. A table is known by its slug."""

from datetime import datetime, timedelta
from typing import Any

from django.db import models
from django.db.models import Q

from casino.lock import CLOCK_TOLERANCE, is_ahead
from casino.models import Player

__all__ = ["LONGEST_COUNTDOWN", "SeedChain", "SharedSpin", "Slip"]

LONGEST_COUNTDOWN = timedelta(minutes=10)


class SeedChain(models.Model):
    """Server seeds, each the SHA-256 of the one after it, and the client seed that they share."""

    class Chooser(models.TextChoices):
        SITE = "site"
        PLAYER = "player"
        STAFF = "staff"

    table = models.CharField(max_length=50)
    anchor = models.CharField(max_length=64, unique=True)
    """The hash of the first seed."""
    length = models.PositiveIntegerField()
    sealed_last_seed = models.TextField(editable=False)
    """Every other seed follows from it. It is erased when the chain ends."""
    announcement = models.CharField(max_length=200, null=True)  # noqa: DJ001 (null in the API)
    """Staff's description of the public value that will be the client seed."""
    statement = models.JSONField()
    """The anchor and the announcement, signed like a receipt."""
    client_seed = models.CharField(max_length=64, null=True)  # noqa: DJ001 (null until fixed)
    client_seed_by = models.CharField(max_length=8, choices=Chooser, null=True)  # noqa: DJ001
    created_at = models.DateTimeField()
    started_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["table"],
                condition=Q(started_at__isnull=True, ended_at__isnull=True),
                name="one_next_chain",
            )
        ]

    def __str__(self) -> str:
        return f"Chain {self.anchor[:12]} of table {self.table}"

    @property
    def awaits_staff(self) -> bool:
        return self.announcement is not None and self.client_seed is None

    def as_json(self) -> dict[str, Any]:
        names = ("anchor", "announcement", "client_seed", "client_seed_by", "statement")
        return {name: getattr(self, name) for name in names}


class SharedSpin(models.Model):
    """One turn of a shared table's wheel. Every table with a chain has exactly one that is open."""

    class Status(models.TextChoices):
        OPEN = "open"
        CLOSED = "closed"
        CANCELLED = "cancelled"
        """Its chain was ended first, and its slips are dropped."""

    table = models.CharField(max_length=50)
    chain = models.ForeignKey(SeedChain, models.PROTECT, related_name="spins", db_index=False)
    nonce = models.PositiveIntegerField()
    server_seed_hash = models.CharField(max_length=64)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    opens_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True)
    """Set by the first slip."""
    closed_at = models.DateTimeField(null=True)
    players = models.PositiveIntegerField(default=0)
    stakes = models.JSONField(default=dict)
    """Everyone's total by spot. Each slip updates it, so that reading it costs one row."""
    server_seed = models.CharField(max_length=64, null=True)  # noqa: DJ001 (null while secret)
    number = models.PositiveSmallIntegerField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("chain", "nonce", name="shared_spin_nonce"),
            models.UniqueConstraint(
                fields=["table"], condition=Q(status="open"), name="one_open_spin"
            ),
            models.CheckConstraint(
                name="open_spin_is_secret",
                condition=~Q(status="open") | Q(server_seed__isnull=True, number__isnull=True),
            ),
        ]
        indexes = [models.Index(fields=["table", "id"], name="shared_spin_by_table")]

    def __str__(self) -> str:
        return f"Spin {self.nonce} on {self.server_seed_hash[:12]} at table {self.table}"

    @property
    def client_seed(self) -> str | None:
        return self.chain.client_seed

    @property
    def client_seed_by(self) -> str | None:
        return self.chain.client_seed_by

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN

    def is_due(self, now: datetime) -> bool:
        """Whether to close it. A deadline that only a wrong clock can have set counts as past."""
        if not self.is_open or self.closes_at is None:
            return False
        return self.closes_at <= now or is_ahead(
            self.closes_at, by=LONGEST_COUNTDOWN + CLOCK_TOLERANCE
        )

    def takes_slips(self, now: datetime) -> bool:
        has_opened = self.opens_at <= now or is_ahead(self.opens_at)
        return self.is_open and has_opened and not self.is_due(now)


class Slip(models.Model):
    """A player's standing order for one shared spin, in its latest version. It holds no money."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        EMPTY = "empty"
        PLAYED = "played"
        DROPPED = "dropped"

    player = models.ForeignKey(Player, models.PROTECT, related_name="slips")
    spin = models.ForeignKey(SharedSpin, models.PROTECT, related_name="slips", db_index=False)
    version = models.PositiveBigIntegerField()
    bets = models.JSONField()
    """`{spot, stake}` for each spot."""
    staked = models.PositiveBigIntegerField()
    placed_at = models.DateTimeField()
    status = models.CharField(max_length=8, choices=Status)
    reason = models.CharField(max_length=40, blank=True)
    """Why it was dropped: a refusal's code."""
    receipt = models.OneToOneField("Receipt", models.PROTECT, null=True, related_name="slip")
    """Its round's, or the one that says why it was dropped."""

    class Meta:
        constraints = [
            models.UniqueConstraint("spin", "player", name="one_slip_for_a_spin"),
            models.UniqueConstraint(
                fields=["player"], condition=Q(status="waiting"), name="one_waiting_slip"
            ),
        ]

    def __str__(self) -> str:
        return f"Slip {self.pk} of player {self.player_id}"

    @property
    def stakes(self) -> dict[str, int]:
        return {bet["spot"]: bet["stake"] for bet in self.bets}
