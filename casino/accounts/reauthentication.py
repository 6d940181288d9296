"""Asking for the password again, in the request that makes a change."""

from allauth.account.adapter import get_adapter
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _

from casino.models import Player
from casino.refusals import Invalid, Throttled

_LOCKED_OUT_FOR = 300
"""Seconds, by allauth's default limit on failed sign-ins."""


def check_password(request: HttpRequest, player: Player, password: str) -> None:
    """Raise unless it is the player's. A wrong one counts as a failed sign-in."""
    try:
        found = get_adapter(request).authenticate(request, email=player.email, password=password)
    except ValidationError:
        raise Throttled(seconds=_LOCKED_OUT_FOR) from None
    if found != player:
        raise Invalid(_("That is not your password."), field="password")
