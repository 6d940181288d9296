import uuid

from django.db import models

from casino.languages.fields import SentenceField
from casino.models.player import Player


class Notice(models.Model):
    """A service message to a player."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    player = models.ForeignKey(Player, models.PROTECT, related_name="notices", db_index=False)
    kind = models.CharField(max_length=40)
    key = models.CharField(max_length=100)
    """What the notice is about, so that a sweep that runs twice says it once."""
    facts = models.JSONField(null=True)
    message = SentenceField()
    link = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField()
    dismissed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint("player", "kind", "key", name="notice_said_once")]
        indexes = [models.Index(fields=["player", "created_at"], name="notice_by_time")]

    def __str__(self) -> str:
        return self.message


class OutboundEmail(models.Model):
    """An e-mail that is owed, or the trace of one that was sent."""

    recipients = models.JSONField()
    subject = models.TextField()
    sealed_body = models.TextField(blank=True)
    """Encrypted, and erased once sent: a body can hold a link that resets a password."""
    created_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True, db_index=True)
    """When to try next. None once it is sent, or has failed for good."""
    attempts = models.PositiveIntegerField(default=0)
    sent_at = models.DateTimeField(null=True)
    tried_at = models.DateTimeField(null=True)
    answer = models.TextField(blank=True, default="", db_default="")
    """Why the last try failed, in the mail server's words if it had any."""

    class Meta:
        indexes = [
            models.Index(
                fields=["created_at"],
                condition=models.Q(due_at__isnull=False),
                name="waiting_email",
            ),
            models.Index(
                fields=["tried_at"], condition=models.Q(sent_at__isnull=True), name="unsent_email"
            ),
        ]

    def __str__(self) -> str:
        return self.subject
