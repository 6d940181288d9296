"""A message that was sent after its sign-in had ended, which waits in the session for the next.

Typing is no activity that the site can see, so a long complaint can outlast a sign-in.
"""

from contextlib import suppress
from uuid import UUID

from django.http import HttpRequest

from casino.accounts.access import player_of
from casino.models import Player
from casino.refusals import NotSignedIn
from responsible_gaming.conversations import MAX_LENGTH

_KEY = "unsent_message"
_MOST = {"text": 4 * MAX_LENGTH, "kind": 16}
"""Characters kept of each field. A text that is too long to send comes back to be shortened."""


def writer_of(request: HttpRequest) -> Player:
    """As `player_of`, but it keeps the form of someone who has to sign in first."""
    try:
        return player_of(request)
    except NotSignedIn:
        if account := _account_in(request):
            typed = {name: request.POST.get(name, "")[:most] for name, most in _MOST.items()}
            request.session[_KEY] = {"account": account, "path": request.path, "typed": typed}
        raise


def take_unsent(request: HttpRequest) -> dict[str, str]:
    """What this player typed on this page before they signed in again. It is given once."""
    kept = request.session.get(_KEY, {})
    here = (str(player_of(request).public_id), request.path)
    if request.method != "GET" or (kept.get("account"), kept.get("path")) != here:
        return {}
    del request.session[_KEY]
    return dict(kept["typed"])


def _account_in(request: HttpRequest) -> str | None:
    """That which the form names, if it can sign in. No other visitor gets to store text."""
    with suppress(ValueError):
        account = UUID(request.POST.get("account", ""))
        if Player.objects.filter(public_id=account, is_active=True).exists():
            return str(account)
    return None
