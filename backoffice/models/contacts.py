from django.db import models

from casino.models import AppendOnly, Player
from casino.privacy.mentions import MentioningText
from responsible_gaming.models import Message


class Note(AppendOnly):
    """What a member of staff wrote in a player's file. The player does not see it."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="notes")
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField()
    text = MentioningText()

    def __str__(self) -> str:
        return f"Note {self.pk}"


class Contact(AppendOnly):
    """A time when staff spoke or wrote to a player about their play."""

    class Channel(models.TextChoices):
        PHONE = "phone"
        EMAIL = "email", "E-mail"
        CHAT = "chat"
        LETTER = "letter"
        MESSAGE = "message", "Message on the site"

    player = models.ForeignKey(Player, models.PROTECT, related_name="contacts")
    author = models.ForeignKey(Player, models.PROTECT, related_name="+")
    at = models.DateTimeField(db_index=True)
    channel = models.CharField(max_length=8, choices=Channel)
    summary = MentioningText()
    message = models.ForeignKey(Message, models.PROTECT, null=True, related_name="+")
    """Set where the site logged the contact, for a message that staff sent."""

    def __str__(self) -> str:
        return f"Contact {self.pk}"
