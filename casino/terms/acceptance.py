"""Accepting the terms, and asking for that before a deposit or a spin.

Only the site's own pages ask. A program has no page to show, and works as it did before there were
terms. `Player.terms_due` comes with the sign-in, so asking costs a spin no statement.
"""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext_lazy

from casino.lock import locked
from casino.models import Acceptance, Player
from casino.refusals import Refusal
from casino.terms.texts import language_shown, latest

PAGE_HEADER = "Site-Page"
"""static/casino/api.js sends it with every call."""


class TermsDue(Refusal):
    code = "terms_due"
    status = 403  # after which a page does not assume that an earlier try of its spin failed too
    message = gettext_lazy("Read and accept the new terms before your next deposit or spin.")


class TermsChanged(Refusal):
    code = "terms_changed"
    status = 409
    message = gettext_lazy("The terms changed while this page was open. Read them again.")


def accept(*, player: Player, version: int) -> None:
    """Record it once. Raises `TermsChanged` unless that version is the one in force."""
    with locked(player, is_news=False) as now:
        terms = latest()
        if terms is None or terms.version != version:
            raise TermsChanged
        Acceptance.objects.get_or_create(
            player=player, terms=terms, defaults={"at": now, "language": language_shown(terms)}
        )
        player.terms_due = False
        player.save(update_fields=["terms_due"])


def detour(request: HttpRequest, *, back: str) -> HttpResponseRedirect | None:
    """For a page's form that deposits or spins: the way to the terms, if they are due."""
    if not _is_due(request):
        return None
    return HttpResponseRedirect(f"{reverse('terms:accept')}?{urlencode({'next': back})}")


def check_page_call(request: HttpRequest) -> None:
    """For a call of the API that stakes money. Raises `TermsDue` only if a page made it."""
    if _is_due(request) and PAGE_HEADER in request.headers:
        raise _refusal()


def obstacles(player: Player) -> list[Refusal]:
    """For a program to show, since only a page can take the player's acceptance."""
    return [_refusal()] if player.terms_due else []


def _refusal() -> TermsDue:
    return TermsDue(link=reverse("terms:accept"))


def _is_due(request: HttpRequest) -> bool:
    return isinstance(request.user, Player) and request.user.terms_due
