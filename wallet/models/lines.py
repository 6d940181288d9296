"""Each transaction as the bank gave it, and what was decided about it."""

from django.db import models
from django.db.models import Q

from casino.models import AppendOnly, Player
from casino.privacy.mentions import MentioningText
from wallet.bank import secrecy
from wallet.models.accounts import HoldsAccount
from wallet.models.imports import BankStatement, StatementImport
from wallet.models.ledger import Payment


class BankLine(AppendOnly):
    """One booked transaction. What it says about a person is in its `details`."""

    upload = models.ForeignKey(StatementImport, models.PROTECT, related_name="lines")
    statement = models.ForeignKey(BankStatement, models.PROTECT, related_name="lines")
    """The first that had it."""
    amount = models.BigIntegerField()
    """In minor units of `currency`. Money in is above zero."""
    currency = models.CharField(max_length=3)
    booked = models.DateField(db_index=True)
    is_reversal = models.BooleanField()
    references = models.TextField(blank=True)
    """Those of ours that it quotes, with spaces between."""
    key = models.CharField(max_length=64)
    """A keyed digest of the facts on which every format agrees."""
    number = models.PositiveIntegerField()
    """Its count among the lines with that key."""
    wording = models.CharField(max_length=64)
    """A keyed digest of its details, by which it is known even once those are erased."""

    class Meta:
        constraints = [models.UniqueConstraint("key", "number", name="bank_line_once")]

    def __str__(self) -> str:
        return f"Bank line {self.pk}"


class LineDetails(HoldsAccount):
    """A line's text, and the other party. Unlike the line, these can be erased."""

    line = models.OneToOneField(BankLine, models.PROTECT, primary_key=True, related_name="details")
    name = models.TextField(blank=True)
    sealed_text = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"The details of bank line {self.pk}"

    @property
    def text(self) -> str:
        return secrecy.unseal(self.sealed_text)


class BankReturn(HoldsAccount):
    """Money that came in and goes back to its payer. It never touches the ledger."""

    class Status(models.TextChoices):
        PENDING = "pending"
        COMPLETED = "completed"

    line = models.OneToOneField(BankLine, models.PROTECT, related_name="bank_return")
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="bank_returns")
    """Whose deposit the line quoted, if any."""
    reference = models.CharField(max_length=16, unique=True)
    amount = models.BigIntegerField()
    currency = models.CharField(max_length=3)
    name = models.TextField(blank=True)
    """The payer's, as is `account`. Either is empty if neither the bank nor staff gave it."""
    status = models.CharField(max_length=16, choices=Status, default=Status.PENDING, db_index=True)
    created_at = models.DateTimeField()
    settled_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.CheckConstraint(name="bank_return_moves_money", condition=Q(amount__gt=0))
        ]

    def __str__(self) -> str:
        return f"Return {self.reference}"


class LineDecision(AppendOnly):
    """What became of a line. The import decides first, and staff decide one that it left them."""

    class Kind(models.TextChoices):
        CREDITED = "credited"
        PAID = "paid"
        LINKED = "linked", "Settled by hand"
        IGNORED = "ignored"
        REVIEW = "review", "To review"
        SENT_BACK = "sent_back", "Sent back"
        BOUNCED = "bounced", "To be paid again"
        NOT_A_PLAYERS = "not_a_players", "Not a player’s"
        REPEAT = "repeat", "Repeats another line"
        CLOSED = "closed", "Dealt with"

    class Reason(models.TextChoices):
        NO_REFERENCE = "no_reference", "No reference"
        SEVERAL = "several", "Several references"
        AMOUNT = "amount", "Another amount"
        CURRENCY = "currency", "Another currency"
        LATE = "late"
        BREAK = "break", "On a break"
        BARRED = "barred", "The player may not deposit"
        TWICE = "twice", "Paid twice"
        REVERSED = "reversed", "Reversed by the bank"
        BOUNCED = "bounced", "A payout came back"
        REFUND = "refund", "Sent back by hand"

    line = models.ForeignKey(BankLine, models.PROTECT, related_name="decisions", db_index=False)
    number = models.PositiveSmallIntegerField()
    """1 for the import's, and 2 for the one that ends a review."""
    kind = models.CharField(max_length=16, choices=Kind, db_index=True)
    reason = models.CharField(max_length=16, choices=Reason, blank=True)
    """Why it is to be reviewed."""
    payment = models.ForeignKey(Payment, models.PROTECT, null=True, related_name="bank_decisions")
    bank_return = models.ForeignKey(
        BankReturn, models.PROTECT, null=True, related_name="bank_decisions"
    )
    """The return that the line quotes. One that sends the line back is `line.bank_return`."""
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    at = models.DateTimeField()
    note = MentioningText(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("line", "number", name="line_decided_once")]

    def __str__(self) -> str:
        return f"Decision {self.number} on bank line {self.line_id}"

    @property
    def player_id(self) -> int | None:
        """Whose payment it is about, or the line quoted."""
        if self.payment:
            return self.payment.player_id
        quoted = Payment.objects.filter(bank_decisions__line=self.line_id)
        return quoted.values_list("player", flat=True).first()
