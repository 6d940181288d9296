from django.db import models

from casino.models import Player


class AlertChoice(models.Model):
    """What a member of staff wants to be e-mailed about."""

    member = models.OneToOneField(Player, models.CASCADE, related_name="+")
    topics = models.JSONField(default=list)
    """The codes of those that are sent at once."""
    digest = models.BooleanField(default=False)
    digest_day = models.DateField(null=True)
    """The last day whose digest was sent, or had nothing to say."""
    looks = models.JSONField(default=dict)
    """By topic, when the sweep last looked for them and what it could see. See `alerts.sending`."""

    def __str__(self) -> str:
        return f"Alerts of {self.member}"


class SentAlert(models.Model):
    """Something that a member has been told of. A look at all matters drops those that are over."""

    choice = models.ForeignKey(AlertChoice, models.CASCADE, related_name="sent", db_index=False)
    topic = models.CharField(max_length=16)
    key = models.CharField(max_length=128)

    class Meta:
        constraints = [models.UniqueConstraint("choice", "topic", "key", name="one_alert")]

    def __str__(self) -> str:
        return f"Alert about {self.key}"
