import uuid

from django.db import models
from django.db.models import Q
from django.utils.translation import pgettext_lazy

from casino.models import AppendOnly, Player


class Account(models.TextChoices):
    """The four accounts of each wallet. No account is shared between players."""

    PLAYER = "player"
    TABLE = "table"
    HOUSE = "house"
    CASHIER = "cashier"

    def direction(self, source: str, target: str) -> int:
        """Of a move between those two: 1 into this account, -1 out of it, and otherwise 0."""
        return (target == self) - (source == self)


APART_FROM_PLAY = ~Q(kind="stake") & ~Q(kind="house") & ~Q(kind="return")
"""The few transfers that no running total counts. SQLite uses their indexes only for a query that
words the condition just so."""


class Transfer(AppendOnly):
    """One movement of money, and the state of its wallet afterwards."""

    class Kind(models.TextChoices):
        DEPOSIT = "deposit", pgettext_lazy("money moved", "Deposit")
        WITHDRAWAL = "withdrawal", pgettext_lazy("money moved", "Withdrawal")
        STAKE = "stake", pgettext_lazy("money moved", "Stake")
        HOUSE = "house"
        RETURN = "return", pgettext_lazy("money moved", "Return")
        REFUND = "refund"
        VOID = "void", pgettext_lazy("money moved", "Void")
        ADJUSTMENT = "adjustment", pgettext_lazy("money moved", "Adjustment")

    player = models.ForeignKey(Player, models.PROTECT, related_name="transfers", db_index=False)
    number = models.PositiveBigIntegerField()
    kind = models.CharField(max_length=16, choices=Kind)
    source = models.CharField(max_length=8, choices=Account)
    target = models.CharField(max_length=8, choices=Account)
    amount = models.BigIntegerField()
    reference = models.CharField(max_length=64)
    """The id of the round, payment or proposal behind it."""
    created_at = models.DateTimeField(db_index=True)
    balance_after = models.BigIntegerField()
    on_table_after = models.BigIntegerField()
    total_staked = models.BigIntegerField()
    total_returned = models.BigIntegerField()
    hash = models.CharField(max_length=64)

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "number", name="transfer_number"),
            models.CheckConstraint(name="transfer_moves_money", condition=Q(amount__gt=0)),
            models.CheckConstraint(name="balance_not_negative", condition=Q(balance_after__gte=0)),
            models.CheckConstraint(name="table_not_negative", condition=Q(on_table_after__gte=0)),
            models.CheckConstraint(
                name="transfer_has_two_sides", condition=~Q(source=models.F("target"))
            ),
        ]
        indexes = [
            models.Index(fields=["player", "created_at", "number"], name="transfer_by_time"),
            models.Index(
                fields=["player", "created_at"], condition=APART_FROM_PLAY, name="own_cash_transfer"
            ),
            models.Index(fields=["created_at"], condition=APART_FROM_PLAY, name="cash_transfer"),
        ]

    def __str__(self) -> str:
        return f"Transfer {self.number} of player {self.player_id}"

    @property
    def change(self) -> int:
        """What it did to the player's balance."""
        return self.amount * Account.PLAYER.direction(self.source, self.target)


class Payment(models.Model):
    """A deposit or withdrawal, from its request to its end."""

    class Kind(models.TextChoices):
        DEPOSIT = "deposit", pgettext_lazy("money moved", "Deposit")
        WITHDRAWAL = "withdrawal", pgettext_lazy("money moved", "Withdrawal")

    class Status(models.TextChoices):
        PENDING = "pending"
        COMPLETED = "completed"
        REJECTED = "rejected", pgettext_lazy("deposit", "Rejected")
        LAPSED = "lapsed", pgettext_lazy("deposit", "Lapsed")
        CANCELLED = "cancelled", pgettext_lazy("deposit", "Cancelled")

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.PROTECT, related_name="payments", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    amount = models.BigIntegerField()
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING)
    reference = models.CharField(max_length=16, unique=True)
    """What the player quotes to their bank."""
    key = models.CharField(max_length=64)
    created_at = models.DateTimeField()
    lapses_at = models.DateTimeField(null=True)
    settled_at = models.DateTimeField(null=True)
    """When it stopped being pending."""

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "kind", "key", name="payment_key"),
            models.CheckConstraint(name="payment_moves_money", condition=Q(amount__gt=0)),
        ]
        indexes = [
            models.Index(fields=["player", "created_at"], name="payment_by_time"),
            models.Index(fields=["status", "created_at"], name="payment_by_status"),
            models.Index(fields=["player", "status", "created_at"], name="own_payment_by_status"),
            models.Index(fields=["settled_at"], name="payment_by_end"),
            models.Index(fields=["status", "lapses_at"], name="payment_to_lapse"),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.reference}"

    @property
    def is_waiting_withdrawal(self) -> bool:
        return (self.kind, self.status) == (self.Kind.WITHDRAWAL, self.Status.PENDING)

    @property
    def is_being_checked(self) -> bool:
        """All that its player may learn of a hold."""
        return self.is_waiting_withdrawal and self.holds.filter(released_at=None).exists()
