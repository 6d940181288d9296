"""Whether a visitor may sign up. Their session remembers the invitation that they followed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy

from casino.brand import profile
from casino.models import Invitation, SiteProfile
from casino.models.profile import Invitations
from casino.refusals import Forbidden
from casino.signals import party_wanted

_TOKEN = "invitation"  # noqa: S105 (the session's key for it)


class NotAdmitted(Forbidden):
    message = gettext_lazy(
        "This invitation has ended or been used up. Ask whoever sent it for a new one."
    )


@dataclass(frozen=True)
class Party:
    """People who sign up together by one link, which counts as an invitation."""

    path: str
    """Where they go once they have an account."""
    take_place: Callable[[], bool]
    """Counts an account as it is made, and says whether there was room for it."""


def party_of(request: HttpRequest) -> Party | None:
    answers: list[tuple[Any, Any]] = party_wanted.send(Party, request=request)
    return next((party for _, party in answers if isinstance(party, Party)), None)


def may_sign_up(request: HttpRequest) -> bool:
    """The one rule, for the sign-up page and for the moment at which the account is made."""
    match profile().joining:
        case SiteProfile.Joining.ANYONE:
            return True
        case SiteProfile.Joining.INVITED:
            return _invitation_of(request).exists() or party_of(request) is not None
    return False


def present(request: HttpRequest, token: str) -> None:
    """Remember an invitation. It is not used up, since mail programs open links too."""
    if Invitation.objects.usable(timezone.now()).filter(token=token).exists():
        request.session[_TOKEN] = token
    elif profile().joining == SiteProfile.Joining.INVITED and not may_sign_up(request):
        raise NotAdmitted


def admit(request: HttpRequest) -> None:
    """Take one of the invitation's places, in the transaction that makes the account."""
    invitation = _invitation_of(request)
    list(invitation.select_for_update())  # two who want its last place take turns
    if not may_sign_up(request):
        raise NotAdmitted
    if not (party := party_of(request)):
        invitation.update(used=F("used") + 1)
    elif not party.take_place():
        raise NotAdmitted


def link_of(invitation: Invitation) -> str:
    return settings.SITE_URL + reverse("join", args=[invitation.token])


def _invitation_of(request: HttpRequest) -> Invitations:
    usable = Invitation.objects.usable(timezone.now())
    return usable.filter(token=token) if (token := request.session.get(_TOKEN)) else usable.none()
