from django.db import models

from casino.models import Player


class ScreeningDue(models.Model):
    """A player who has done something since the rules for holding payouts were last applied."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    clock = models.BigIntegerField()
    """`Player.clock` at the time, so that the sweep does not forget what came while it ran."""

    def __str__(self) -> str:
        return f"Screening of player {self.player_id}"
