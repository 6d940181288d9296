"""Who is asking. Pages and API calls that belong to a player all begin here."""

from django.http import HttpRequest

from casino.models import Player
from casino.refusals import NotSignedIn, OtherAccount, StaffCannotPlay

PLAYER_HEADER = "Page-Player"
"""Whom the calling page was made for. The cookie can pass to someone else while a page is open."""


def player_of(request: HttpRequest) -> Player:
    """The signed-in player. A visitor is sent to sign in, and staff are told they cannot play.

    Raises `OtherAccount` if the request comes from a page that was made for someone else.
    """
    user = request.user
    if not isinstance(user, Player):
        raise NotSignedIn
    if user.is_staff:
        raise StaffCannotPlay
    if not is_meant_for(user, request.headers.get(PLAYER_HEADER)):
        raise OtherAccount
    return user


def player_or_none(request: HttpRequest) -> Player | None:
    """For public pages, which treat staff as visitors."""
    user = request.user
    return user if isinstance(user, Player) and not user.is_staff else None


def is_meant_for(player: Player | None, account: str | None) -> bool:
    """What names no account, as a program's call or a form of version 0.1, is for any player."""
    return player is not None and (not account or account == str(player.public_id))
