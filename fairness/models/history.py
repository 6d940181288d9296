import hashlib
import uuid
from typing import cast

from django.db import models
from django.db.models import Q

from casino.models import AppendOnly, Player
from fairness.models.shared import SharedSpin


class Receipt(AppendOnly):
    """A signed statement in a player's chain."""

    class Type(models.TextChoices):
        ROTATION = "rotation"
        RETIREMENT = "retirement"
        ROUND = "round"
        REFUND = "refund"
        VOID = "void"
        SHARED_ROUND = "shared_round"
        DROPPED_SLIP = "dropped_slip"

    player = models.ForeignKey(Player, models.PROTECT, related_name="receipts", db_index=False)
    number = models.PositiveBigIntegerField()
    """Its place in the chain, from 1."""
    type = models.CharField(max_length=16, choices=Type)
    payload = models.TextField()
    signature = models.CharField(max_length=88)
    key_id = models.CharField(max_length=16)

    class Meta:
        constraints = [models.UniqueConstraint("player", "number", name="receipt_number")]

    def __str__(self) -> str:
        return f"Receipt {self.number} of player {self.player_id}"

    @property
    def hash(self) -> str:
        return hashlib.sha256(self.payload.encode()).hexdigest()

    def as_json(self) -> dict[str, str]:
        return {"payload": self.payload, "signature": self.signature, "key_id": self.key_id}


class SeedPair(models.Model):
    """A server seed and a client seed, with the commitment to the server seed that follows."""

    class Chooser(models.TextChoices):
        SITE = "site"
        PLAYER = "player"

    player = models.ForeignKey(Player, models.PROTECT, related_name="seed_pairs")
    server_seed_hash = models.CharField(max_length=64)
    client_seed = models.CharField(max_length=64)
    client_seed_by = models.CharField(max_length=8, choices=Chooser)
    next_server_seed_hash = models.CharField(max_length=64)
    sealed_server_seed = models.TextField(editable=False)
    sealed_next_server_seed = models.TextField(editable=False)
    receipt = models.OneToOneField(Receipt, models.PROTECT, related_name="+")
    """The rotation or retirement that made it active."""
    created_at = models.DateTimeField()
    revealed_at = models.DateTimeField(null=True)
    server_seed = models.CharField(max_length=64, null=True)  # noqa: DJ001 (null while secret)
    round_count = models.PositiveBigIntegerField(null=True)
    """Set when it is revealed."""

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player"], condition=Q(revealed_at__isnull=True), name="one_active_pair"
            )
        ]

    def __str__(self) -> str:
        return f"Seed pair {self.server_seed_hash[:12]}"


class Round(AppendOnly):
    """One spin. What `bets` and `prisoners` hold is the game's business."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.PROTECT, related_name="rounds", db_index=False)
    key = models.CharField(max_length=64)
    played_at = models.DateTimeField(db_index=True)
    game = models.CharField(max_length=16)
    table = models.CharField(max_length=50)
    zero_rule = models.CharField(max_length=16)
    pair = models.ForeignKey(
        SeedPair, models.PROTECT, null=True, related_name="rounds", db_index=False
    )
    spin = models.ForeignKey(
        SharedSpin, models.PROTECT, null=True, related_name="rounds", db_index=False
    )
    """At a shared table, this stands in the place of `pair`. See `seeds`."""
    slip_version = models.PositiveBigIntegerField(null=True)
    nonce = models.PositiveBigIntegerField()
    number = models.PositiveSmallIntegerField()
    bets = models.JSONField()
    prisoners = models.JSONField()
    staked = models.PositiveBigIntegerField()
    returned = models.PositiveBigIntegerField()
    balance = models.PositiveBigIntegerField()
    receipt = models.OneToOneField(Receipt, models.PROTECT, related_name="round")

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "key", name="round_key"),
            models.UniqueConstraint("pair", "nonce", name="round_nonce"),
            models.CheckConstraint(
                name="round_has_one_draw",
                condition=Q(pair__isnull=False, spin__isnull=True)
                | Q(pair__isnull=True, spin__isnull=False),
            ),
        ]
        indexes = [
            models.Index(fields=["player", "played_at"], name="round_by_time"),
            models.Index(fields=["player", "table", "played_at"], name="round_by_table"),
            models.Index(fields=["spin"], condition=Q(spin__isnull=False), name="round_by_spin"),
        ]

    def __str__(self) -> str:
        return f"Round {self.id}"

    @property
    def is_shared(self) -> bool:
        return self.spin_id is not None

    @property
    def seeds(self) -> SeedPair | SharedSpin:
        """Whichever gave its `server_seed`, `server_seed_hash` and `client_seed`."""
        return self.spin or cast(SeedPair, self.pair)

    @property
    def net(self) -> int:
        return self.returned - self.staked

    @property
    def is_void(self) -> bool:
        return hasattr(self, "void")

    @property
    def net_after_void(self) -> int:
        """`net` is what the receipt says. This counts what a void has moved since."""
        return self.net + (self.void.amount if self.is_void else 0)


class Void(AppendOnly):
    """The mark on a round that staff undid."""

    round = models.OneToOneField(Round, models.PROTECT, primary_key=True, related_name="void")
    at = models.DateTimeField(db_index=True)
    amount = models.BigIntegerField()
    """Above zero it went to the player; below, it was taken back."""
    shortfall = models.PositiveBigIntegerField()
    """What the balance could not give back."""
    receipt = models.OneToOneField(Receipt, models.PROTECT, related_name="void")

    def __str__(self) -> str:
        return f"Void of round {self.round_id}"
