"""What a player keeps with their account for every table."""

from typing import Any

from django.core.validators import MaxValueValidator
from django.db import models

from casino.models import Player


def _volume(name: str, default: int) -> Any:
    return models.PositiveSmallIntegerField(
        name, default=default, validators=[MaxValueValidator(100)]
    )


class Options(models.Model):
    class Speed(models.TextChoices):
        NORMAL = "normal"
        FAST = "fast"
        INSTANT = "instant"

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="table_options"
    )
    general_volume = _volume("general", 80)
    winning_volume = _volume("winning", 80)
    game_volume = _volume("game", 80)
    background_volume = _volume("background", 40)
    speed = models.CharField(max_length=8, choices=Speed, default=Speed.NORMAL)
    highlight = models.BooleanField("bet-zone highlight", default=True)
    fading_highlight = models.BooleanField(default=True)
    warnings = models.BooleanField("warning messages", default=True)
    shortcuts = models.BooleanField("keyboard shortcuts", default=True)

    class Meta:
        verbose_name_plural = "options"

    def __str__(self) -> str:
        return f"Table options of player {self.player_id}"


class Favourite(models.Model):
    """A named layout of chips."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="favourites", db_index=False)
    name = models.CharField(max_length=40)
    stakes = models.JSONField()
    """Cents by spot id."""

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint("player", "name", name="favourite_name")]

    def __str__(self) -> str:
        return self.name
