"""Money on its way out: where it goes, the batches that carry it, and what holds it back."""

from django.db import models
from django.db.models import Q

from casino.models import Player
from casino.money import UNIT
from wallet.models.accounts import HoldsAccount
from wallet.models.ledger import Payment
from wallet.models.lines import BankReturn


class NamedAccount(HoldsAccount):
    """All that a transfer needs to know of one of its ends."""

    holder = models.CharField(max_length=140, blank=True)
    bank_code = models.CharField(max_length=35, blank=True)
    """A BIC or a national code. An IBAN needs none."""
    is_iban = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def copy_account_of(self, other: "NamedAccount") -> None:
        for name in ("holder", "bank_code", "is_iban", "sealed_account", "account_fingerprint"):
            setattr(self, name, getattr(other, name))

    def is_same_as(self, other: "NamedAccount") -> bool:
        facts = ("holder", "bank_code", "account_fingerprint")
        return all(getattr(self, name) == getattr(other, name) for name in facts)


class SiteAccount(NamedAccount):
    """The site's own: deposits go to it, and batches are paid from it."""

    id = models.SmallIntegerField(primary_key=True, default=1)

    class Meta:
        constraints = [models.CheckConstraint(name="one_site_account", condition=Q(id=1))]

    def __str__(self) -> str:
        return "The site’s bank account"


class PayoutAccount(NamedAccount):
    """Where a player wants to be paid. A change adds a row, and the last one counts."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="payout_accounts")
    given_at = models.DateTimeField()
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """Who on the staff recorded it for a closed account's owner."""

    def __str__(self) -> str:
        return f"Payout account {self.pk}"


class PayoutBatch(NamedAccount):
    """Payouts that go to the bank as one file. Its account is the site's, as that then was."""

    class Status(models.TextChoices):
        WAITING = "waiting", "To approve"
        APPROVED = "approved"
        CANCELLED = "cancelled"

    message_id = models.CharField(max_length=35, unique=True)
    """By this a bank knows a file that it has had before."""
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING, db_index=True)
    made_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()
    approved_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    approved_at = models.DateTimeField(null=True)
    digest = models.CharField(max_length=64, blank=True)
    """Keyed, of the references and amounts that were approved."""

    class Meta:
        verbose_name_plural = "payout batches"

    def __str__(self) -> str:
        return f"Batch {self.pk}"


class BatchFile(models.Model):
    """Written once, at approval, and encrypted. Erasing any of its payees deletes it."""

    class Format(models.TextChoices):
        PAIN_03 = "pain.001.001.03", "pain.001.001.03 (XML)"
        PAIN_09 = "pain.001.001.09", "pain.001.001.09 (XML)"
        CSV = "csv", "CSV"

    batch = models.ForeignKey(PayoutBatch, models.PROTECT, related_name="files", db_index=False)
    format = models.CharField(max_length=16, choices=Format)
    sealed_content = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint("batch", "format", name="one_batch_file")]

    def __str__(self) -> str:
        return f"Batch {self.batch_id} as {self.format}"


class Payouts(models.QuerySet["Payout"]):
    def standing(self) -> "Payouts":
        return self.filter(undone="")

    def listed(self) -> "Payouts":
        """Those that their batch's file has, or will have, in its order."""
        return self.exclude(undone=Payout.Undone.DROPPED).order_by("pk")

    def unpaid(self) -> "Payouts":
        return self.standing().filter(
            Q(payment__status="pending") | Q(bank_return__status="pending")
        )


class Payout(NamedAccount):
    """One attempt to pay a withdrawal or a return, with its own copy of where the money goes."""

    class Undone(models.TextChoices):
        DROPPED = "dropped", "Left out before approval"
        CANCELLED = "cancelled", "Batch cancelled"
        REFUSED = "refused", "Not paid by the bank"
        BOUNCED = "bounced", "Came back"

    payment = models.ForeignKey(Payment, models.PROTECT, null=True, related_name="payouts")
    bank_return = models.ForeignKey(BankReturn, models.PROTECT, null=True, related_name="payouts")
    batch = models.ForeignKey(PayoutBatch, models.PROTECT, null=True, related_name="payouts")
    """None for one that was paid by hand."""
    reference = models.CharField(max_length=16)
    amount = models.BigIntegerField()
    created_at = models.DateTimeField()
    undone = models.CharField(max_length=16, choices=Undone, blank=True)
    undone_at = models.DateTimeField(null=True)

    objects = Payouts.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint("reference", condition=Q(undone=""), name="paid_out_once"),
            models.CheckConstraint(
                name="payout_pays_one_thing",
                condition=Q(payment__isnull=True, bank_return__isnull=False)
                | Q(payment__isnull=False, bank_return__isnull=True),
            ),
        ]

    def __str__(self) -> str:
        return f"Payout {self.pk} of {self.reference}"

    @property
    def owed(self) -> Payment | BankReturn:
        owed = self.payment or self.bank_return
        assert owed  # noqa: S101 - a constraint says so
        return owed

    @property
    def has_left(self) -> bool:
        """Whether the bank may have been told to pay it."""
        return not self.batch or self.batch.status != PayoutBatch.Status.WAITING


class PayoutHold(models.Model):
    """It keeps a withdrawal from being paid until Compliance releases it."""

    payment = models.ForeignKey(Payment, models.PROTECT, related_name="holds")
    player = models.ForeignKey(Player, models.PROTECT, related_name="payout_holds")
    grounds = models.JSONField(default=dict)
    """What the rules found: a sentence that names nobody, by a key for the fact behind it."""
    reason = models.TextField(blank=True)
    placed_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """With `reason`, for a hold by hand."""
    placed_at = models.DateTimeField()
    due_at = models.DateTimeField()
    released_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    released_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)
    """Why it was released."""

    class Meta:
        constraints = [
            models.UniqueConstraint("payment", condition=Q(released_at=None), name="one_open_hold")
        ]
        indexes = [models.Index(fields=["released_at", "due_at"], name="hold_by_due_date")]

    def __str__(self) -> str:
        return f"Hold {self.pk}"

    @property
    def reasons(self) -> list[str]:
        return [*filter(None, [self.reason]), *sorted(self.grounds.values())]


class HoldRules(models.Model):
    """When a payout is held without anyone asking. Until Compliance saves them, never."""

    id = models.SmallIntegerField(primary_key=True, default=1)
    holds_payouts = models.BooleanField(default=False)
    matches_accounts = models.BooleanField(default=False)
    """Whether a bank account shared with someone on a break is a ground for an identity match."""
    threshold = models.BigIntegerField(default=2000 * UNIT)
    days = models.PositiveSmallIntegerField(default=30)
    played_percent = models.PositiveSmallIntegerField(default=50)
    due_days = models.PositiveSmallIntegerField(default=3)

    class Meta:
        verbose_name_plural = "hold rules"
        constraints = [models.CheckConstraint(name="one_set_of_hold_rules", condition=Q(id=1))]

    def __str__(self) -> str:
        return "The rules for holds"

    @classmethod
    def current(cls) -> "HoldRules":
        return cls.objects.first() or cls()
