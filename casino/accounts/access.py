"""Who is asking. Pages and API calls that belong to a player all begin here."""

from django.http import HttpRequest

from casino.models import Player
from casino.refusals import NotSignedIn, StaffCannotPlay


def player_of(request: HttpRequest) -> Player:
    """The signed-in player. A visitor is sent to sign in, and staff are told they cannot play."""
    user = request.user
    if not isinstance(user, Player):
        raise NotSignedIn
    if user.is_staff:
        raise StaffCannotPlay
    return user


def player_or_none(request: HttpRequest) -> Player | None:
    """For public pages, which treat staff as visitors."""
    user = request.user
    return user if isinstance(user, Player) and not user.is_staff else None
