"""Telling a player where their identity check stands, on a site where it decides anything."""

from datetime import datetime

from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.languages.sentences import sentence
from casino.notices import notify
from responsible_gaming.models import Check, SiteCap
from responsible_gaming.site_caps import caps_in_force


def tell_of(check: Check) -> None:
    if not _matters(check.at):
        return
    has_passed = check.result == Check.Result.PASSED
    notify(
        player=check.player,
        kind="identity_check",
        key=check.pk,
        message=identity_confirmed() if has_passed else identity_to_show(),
        link=reverse("wallet:home" if has_passed else "protection:contact"),
        email_subject=gettext_lazy("Your identity check"),
        now=check.at,
    )


@sentence
def identity_confirmed() -> str:
    return _("We have checked your identity and age. Thank you.")


@sentence
def identity_to_show() -> str:
    return _(
        "We need to check your identity and age again. Contact us, and we will tell you how to "
        "show an identity document."
    )


def _matters(now: datetime) -> bool:
    caps = caps_in_force(now)
    is_capped = any(cap.group == SiteCap.Group.UNCHECKED for cap in caps)
    return bool(settings.IDENTITY_CHECK_REQUIRED) or is_capped
