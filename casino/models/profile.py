"""What the operator has made of the site: its name and looks, and who may join."""

import secrets
from datetime import datetime

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from casino.models.player import Player

PRODUCT_NAME = "Fairwheel"


class SiteProfile(models.Model):
    """At most one row, with all that a page's frame needs, so that one query draws it."""

    class Joining(models.TextChoices):
        ANYONE = "anyone", "Anyone"
        INVITED = "invited", "People with an invitation link"
        NOBODY = "nobody", "Nobody new"

    id = models.SmallIntegerField(primary_key=True, default=1)
    name = models.CharField(max_length=60, blank=True)
    """Empty until the operator has chosen one."""
    logo = models.CharField(max_length=16, blank=True)
    """A digest of the logo, which is part of its pictures' addresses."""
    accent = models.CharField(max_length=7, blank=True)
    felt = models.CharField(max_length=7, blank=True)
    support_email = models.EmailField(blank=True)
    footer = models.TextField(blank=True)
    joining = models.CharField(max_length=16, choices=Joining, default=Joining.ANYONE)
    banner = models.CharField(max_length=200, blank=True)
    banner_until = models.DateTimeField(null=True, blank=True)
    terms_version = models.PositiveIntegerField(default=0)
    """That of the latest `LegalText`, or 0."""
    privacy_version = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.CheckConstraint(name="one_site_profile", condition=Q(id=1))]

    def __str__(self) -> str:
        return self.shown_name

    @property
    def shown_name(self) -> str:
        return self.name or PRODUCT_NAME

    @property
    def has_small_print(self) -> bool:
        return any((self.footer, self.support_email, self.terms_version, self.privacy_version))

    @property
    def announcement(self) -> str:
        """The banner, until its end."""
        return self.banner if self.banner_until and timezone.now() < self.banner_until else ""


class LogoPicture(models.Model):
    """The logo in one of its sizes. It is here so that every machine and backup has it."""

    name = models.CharField(primary_key=True, max_length=16)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.name


def new_token() -> str:
    return secrets.token_hex(16)


class Invitations(models.QuerySet["Invitation"]):
    def usable(self, now: datetime) -> "Invitations":
        return self.filter(withdrawn_at=None, expires_at__gt=now, used__lt=F("places"))


class Invitation(models.Model):
    """A link by which a number of people may sign up. It does not record who they are."""

    token = models.CharField(max_length=32, unique=True, default=new_token)
    places = models.PositiveIntegerField()
    used = models.PositiveIntegerField(default=0)
    made_by = models.ForeignKey(Player, models.PROTECT, related_name="+")
    made_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    withdrawn_at = models.DateTimeField(null=True)

    objects = Invitations.as_manager()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"
