"""What the operator edits."""

from typing import Any

from django.core.validators import MaxValueValidator, MinValueValidator, URLValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from casino.money import UNIT


def _count(label: str, default: int, most: int = 30_000) -> Any:
    limits = [MinValueValidator(1), MaxValueValidator(most)]
    return models.PositiveSmallIntegerField(label, default=default, validators=limits)


class Thresholds(models.Model):
    """Where each marker of harm begins. There is one row."""

    session_deposits = _count("deposits within one play session", 3)
    day_deposits = _count("deposits in a day", 10)
    session_minutes = _count("minutes in one session", 180)
    day_minutes = _count("minutes in a day", 360, most=24 * 60)
    night_minutes = _count("minutes between 00:00 and 06:00", 60, most=6 * 60)
    nights = _count("nights out of 7", 3, most=7)
    loss = models.PositiveBigIntegerField("net loss in 30 days", default=700 * UNIT)
    young_loss = models.PositiveBigIntegerField("the same, for the young", default=300 * UNIT)
    young_under = _count("young is under the age of", 25, most=120)
    stake_multiple = _count("times the mean stake of the four weeks before", 3)
    refused_deposits = _count("refused deposits in a day", 3)
    increases = _count("increases requested in 30 days", 2)

    class Meta:
        verbose_name = verbose_name_plural = "marker thresholds"

    def __str__(self) -> str:
        return "Marker thresholds"


class HelpLink(models.Model):
    class Kind(models.TextChoices):
        HELP = "help", _("Someone to talk to")
        SELF_TEST = "self_test", _("Test yourself")
        BLOCKING = "blocking", _("Keep yourself out of other sites")

    kind = models.CharField(max_length=16, choices=Kind, default=Kind.HELP)
    name = models.CharField(max_length=100)
    url = models.URLField("address", validators=[URLValidator(schemes=["https", "http"])])
    description = models.CharField(max_length=200, blank=True)
    position = models.PositiveSmallIntegerField(default=100, help_text="Lower comes first.")

    class Meta:
        ordering = ["position", "name"]

    def __str__(self) -> str:
        return self.name
