"""The one-time link that makes a new site's first superuser."""

import uuid

from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from casino import audit_log
from casino.models import Player, Site
from casino.refusals import NotFound


def owner_link() -> str | None:
    """The link's path, or None once the site has an owner."""
    token = _token()
    return token and reverse("owner", args=[token])


def check_token(token: str) -> None:
    expected = _token()
    if not (expected and constant_time_compare(token, expected)):
        raise NotFound(_("This link has been used, or is not this site's."))


def create_owner(*, token: str, owner: Player) -> Player:
    with transaction.atomic():
        site = Site.objects.select_for_update().get()
        check_token(token)
        owner.is_staff = owner.is_superuser = True
        owner.save()
        site.owner_link_salt = uuid.uuid4()
        site.save(update_fields=["owner_link_salt"])
        audit_log.record(actor=owner, action="owner_created", target=owner.email)
    return owner


def _token() -> str | None:
    if Player.objects.filter(is_superuser=True).exists():
        return None
    salt = Site.objects.get().owner_link_salt
    return salted_hmac("owner link", salt.hex, algorithm="sha256").hexdigest()[:40]
