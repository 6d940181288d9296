"""A club night on a play-money site, and its guests."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _

from casino.models import Player
from roulette.models.tables import Table

__all__ = ["LONGEST_NICKNAME", "Guest", "Night"]

LONGEST_NICKNAME = 20


def new_token() -> str:
    return secrets.token_urlsafe(12)


class Night(models.Model):
    """It has a shared table of its own, whose name it goes by."""

    class Status(models.TextChoices):
        """What the host last decided. `roulette.nights.progress` says how the night stands."""

        WAITING = "waiting"
        PLAYING = "playing"
        PAUSED = "paused"
        ENDED = "ended"

    table = models.OneToOneField(Table, models.PROTECT, related_name="night")
    stack = models.PositiveBigIntegerField()
    spins = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    join_token = models.CharField(max_length=16, unique=True, default=new_token, editable=False)
    screen_token = models.CharField(max_length=16, unique=True, default=new_token, editable=False)
    sign_ups = models.PositiveSmallIntegerField(default=0, editable=False)
    """How many accounts its link has let in."""
    created_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)
    """When the host ended it. One that ran to its last spin has none."""

    def __str__(self) -> str:
        return self.table.name

    @property
    def join_path(self) -> str:
        return reverse("nights:join", args=[self.join_token])

    @property
    def join_link(self) -> str:
        return settings.SITE_URL + self.join_path

    @property
    def screen_link(self) -> str:
        return settings.SITE_URL + reverse("nights:screen", args=[self.screen_token])


class Guest(models.Model):
    """A player at a night. Their chips are not stored: they follow from their rounds."""

    night = models.ForeignKey(Night, models.PROTECT, related_name="guests", db_index=False)
    player = models.ForeignKey(Player, models.PROTECT, related_name="seats")
    number = models.PositiveSmallIntegerField()
    """From 1, in the order of joining."""
    nickname = models.CharField(max_length=LONGEST_NICKNAME, blank=True)
    """Empty once the host, or erasure, has removed it. No other record holds it."""
    joined_at = models.DateTimeField()
    removed_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint("night", "player", name="guest_joins_once"),
            models.UniqueConstraint("night", "number", name="guest_number"),
            models.UniqueConstraint(
                fields=["night", "nickname"], condition=~Q(nickname=""), name="guest_nickname"
            ),
        ]

    def __str__(self) -> str:
        return f"Guest {self.number} of {self.night}"

    @property
    def shown_name(self) -> str:
        return self.nickname or _("Guest %(number)s") % {"number": self.number}
