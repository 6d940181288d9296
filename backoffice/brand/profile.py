"""Changing the site's name, looks, banner and who may join."""

import hashlib
import unicodedata
from datetime import datetime
from typing import Any

from django.db import transaction
from django.utils import timezone

from backoffice.changes import written
from backoffice.models import Right
from backoffice.roles import require
from casino import audit_log, brand
from casino.brand import colours
from casino.brand.logo import pictures_from
from casino.models import LogoPicture, Player, SiteProfile
from casino.refusals import Invalid

EDITED = ("name", "accent", "felt", "support_email", "footer", "joining", "banner", "banner_until")

_CHECKS = {"accent": colours.checked_accent, "felt": colours.checked_felt}


def change_profile(
    *, actor: Player, logo: bytes | None = None, remove_logo: bool = False, **values: Any
) -> SiteProfile:
    """`values` are any of `EDITED`. What is not given stays as it is."""
    require(actor, Right.CHANGE_SETUP)
    pictures = {} if logo is None else pictures_from(logo)
    with transaction.atomic():
        profile = brand.locked_profile()
        before, old_end = _recorded(profile), profile.banner_until
        for name in (each for each in EDITED if each in values):
            setattr(profile, name, _CHECKS[name](values[name]) if name in _CHECKS else values[name])
        profile.name = _checked_name(profile.name)
        profile.banner_until = _checked_end(profile, old_end)
        if pictures or remove_logo:
            profile.logo = _store(pictures)
        profile.save()
        if (after := _recorded(profile)) != before:
            audit_log.record(
                actor=actor, action="site_changed", target=profile, before=before, after=after
            )
    return profile


def _checked_name(typed: str) -> str:
    """On one line, since it goes into e-mail headers."""
    name = " ".join(typed.split())
    kinds = {unicodedata.category(each) for each in name}
    if "Cc" in kinds or kinds <= {"Cf", "Zs"}:
        raise Invalid("Give the site a name that can be printed.", field="name")
    return name


def _checked_end(profile: SiteProfile, old_end: datetime | None) -> datetime | None:
    if not profile.banner:
        return None
    if (end := profile.banner_until) is None:
        raise Invalid("Say when the banner ends.", field="banner_until")
    if end != old_end and end <= timezone.now():
        raise Invalid("That time has passed, so nobody would see it.", field="banner_until")
    return end


def _store(pictures: dict[str, bytes]) -> str:
    """Replace the logo's pictures, and give their digest."""
    LogoPicture.objects.all().delete()
    LogoPicture.objects.bulk_create(LogoPicture(name, each) for name, each in pictures.items())
    return hashlib.sha256(b"".join(pictures.values())).hexdigest()[:16] if pictures else ""


def _recorded(profile: SiteProfile) -> dict[str, str]:
    return {name: written(name, getattr(profile, name)) for name in (*EDITED, "logo")}
