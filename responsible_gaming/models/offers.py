from django.db import models

from casino.models import AppendOnly, Player


class DeclinedOffer(AppendOnly):
    """A player chose to set no deposit limit, when one was offered before their first deposit."""

    player = models.OneToOneField(Player, models.PROTECT, related_name="declined_offer")
    at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return "Declined to set a deposit limit"
