import uuid

from django.db import models
from django.db.models import F, Q

from backoffice.models.staff import Right
from casino.models import Player


class Proposed(models.Model):
    """Something that one member of staff asks for, and that only another can make happen."""

    class Status(models.TextChoices):
        OPEN = "open"
        APPROVED = "approved"
        REJECTED = "rejected"
        WITHDRAWN = "withdrawn"

    reason = models.TextField()
    proposed_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    proposed_at = models.DateTimeField()
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    decided_by = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)
    note = models.TextField(blank=True)

    class Meta:
        abstract = True

    @property
    def is_open(self) -> bool:
        return self.status == self.Status.OPEN


class Proposal(Proposed):
    """What is proposed about one player. It is decided under their lock."""

    class Kind(models.TextChoices):
        ADJUSTMENT = "adjustment"
        VOID = "void"
        LOOSER_CAP = "looser_cap"
        END_SUSPENSION = "end_suspension", "End of a suspension"
        CLEAR_MATCH = "clear_match", "Clearing an identity match"
        ERASURE = "erasure"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=16, choices=Kind)
    player = models.ForeignKey(Player, models.PROTECT, related_name="proposals")
    subject = models.CharField(max_length=64)
    """Which round, cap, suspension or match. An adjustment has its amount here."""
    amount = models.BigIntegerField(null=True)
    """An adjustment's, with its sign, or the new cap."""
    replaces = models.BigIntegerField(null=True)
    """The cap that stood when a looser one was proposed."""
    summary = models.TextField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "kind", "subject"],
                condition=Q(status="open"),
                name="one_open_proposal",
            ),
            models.CheckConstraint(
                name="four_eyes",
                condition=~Q(status="approved")
                | (Q(decided_by__isnull=False) & ~Q(decided_by=F("proposed_by"))),
            ),
        ]
        indexes = [models.Index(fields=["status", "proposed_at"], name="proposal_by_status")]

    def __str__(self) -> str:
        return self.summary

    @property
    def right(self) -> Right:
        """What both people need."""
        return Right.MOVE_MONEY if self.kind in MONEY else Right.PROTECT_PLAYERS

    @property
    def role(self) -> str:
        return "Finance" if self.kind in MONEY else "Compliance"


MONEY = (Proposal.Kind.ADJUSTMENT, Proposal.Kind.VOID)
