from django.core.serializers.json import DjangoJSONEncoder
from django.db import models

from casino.models.base import AppendOnly
from casino.models.player import Player
from casino.privacy.mentions import MentioningJSON, MentioningText


class AuditEvent(AppendOnly):
    """Something that a member of staff did or looked at."""

    at = models.DateTimeField(db_index=True)
    actor = models.ForeignKey(Player, models.PROTECT, null=True, related_name="+")
    """None for a command run from the shell."""
    action = models.CharField(max_length=64)
    player = models.ForeignKey(Player, models.PROTECT, null=True, related_name="audit_events")
    target = MentioningText(blank=True)
    before = MentioningJSON(null=True, encoder=DjangoJSONEncoder)
    after = MentioningJSON(null=True, encoder=DjangoJSONEncoder)
    reason = MentioningText(blank=True)

    def __str__(self) -> str:
        return f"Audit event {self.pk}: {self.action}"
