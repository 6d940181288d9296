import uuid

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from casino.models import Player
from fairness.models import Round


class Conversations(models.QuerySet["Conversation"]):
    def complaints(self) -> "Conversations":
        """A disputed round is a complaint too."""
        return self.filter(kind__in=Conversation.COMPLAINTS)

    def open_complaints(self) -> "Conversations":
        return self.complaints().filter(decided_at=None)

    def waiting(self) -> "Conversations":
        """The staff's queue."""
        return self.filter(due_at__isnull=False)


class Conversation(models.Model):
    """The messages between a player and the staff about one thing."""

    class Kind(models.TextChoices):
        QUESTION = "question", _("Question")
        COMPLAINT = "complaint", _("Complaint")
        DISPUTE = "dispute", _("Disputed round")
        FROM_STAFF = "from_staff", _("Message from staff")

    class Outcome(models.TextChoices):
        UPHELD = "upheld", _("Upheld")
        PARTLY_UPHELD = "partly_upheld", _("Partly upheld")
        NOT_UPHELD = "not_upheld", _("Not upheld")
        WITHDRAWN = "withdrawn", _("Withdrawn by the player")

    COMPLAINTS = (Kind.COMPLAINT, Kind.DISPUTE)

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.PROTECT, related_name="conversations")
    kind = models.CharField(max_length=16, choices=Kind)
    round = models.ForeignKey(Round, models.PROTECT, null=True, related_name="disputes")
    opened_at = models.DateTimeField(db_index=True)
    last_message_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, db_index=True)
    """When staff owe their answer or, for an open complaint, their decision. None if neither."""
    assignee = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    decide_by = models.DateTimeField(null=True)
    """The date that a complaint was promised. A later change of the setting leaves it."""
    decided_at = models.DateTimeField(null=True)
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)

    objects = Conversations.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["round"], condition=Q(decided_at__isnull=True), name="one_open_dispute"
            )
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.reference}"

    @property
    def reference(self) -> str:
        """Short enough to quote on the phone."""
        return self.id.hex[:8].upper()

    @property
    def url(self) -> str:
        """The player's page."""
        return reverse("protection:conversation", args=[self.pk])

    @property
    def is_open_complaint(self) -> bool:
        return self.kind in self.COMPLAINTS and self.decided_at is None


class Message(models.Model):
    """Plain text. It is not append-only, since erasure must remove all that a player wrote."""

    conversation = models.ForeignKey(Conversation, models.PROTECT, related_name="messages")
    staff = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """Who wrote it, unless the player did."""
    at = models.DateTimeField()
    text = models.TextField()
    key = models.CharField(max_length=64, blank=True)
    """Of the player's form, so that one sent twice counts once."""
    read_at = models.DateTimeField(null=True)
    """When the player first opened a message from staff."""

    class Meta:
        ordering = ["at", "id"]

    def __str__(self) -> str:
        return f"Message {self.pk}"
