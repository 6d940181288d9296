"""Forms from a page whose sign-in has since ended, been renewed, or gone to another account.

A form names its account by `{% own_account %}`. That makes it safe for `own-forms.js` to send it
with the present CSRF token. A break that cannot begin is never dropped in silence: the player is
told, and offered it again.
"""

from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any, TypedDict
from urllib.parse import urlencode

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from casino.accounts.access import is_meant_for, player_or_none
from responsible_gaming.models import Break
from responsible_gaming.pages.forms import ExclusionForm, TimeOutForm

View = Callable[..., HttpResponse]

_FORMS = {Break.Kind.TIME_OUT: TimeOutForm, Break.Kind.SELF_EXCLUSION: ExclusionForm}
_SALT = "break not begun"
_ID_LENGTH = 36


class _Wish(TypedDict):
    """A break that was asked for. It travels in the address, since a sign-out ends the session."""

    account: str
    at: str
    kind: str
    answers: dict[str, Any]
    """Empty if the form was not filled in properly."""


def begins_a_break(kind: Break.Kind) -> Callable[[View], View]:
    """Let the view run only for the account whose page sent the form."""

    def on_stale_token(request: HttpRequest) -> HttpResponse:
        return _page(request, _wish_in(request, kind), status=403)

    def decorate(view: View) -> View:
        @wraps(view)
        def begin(request: HttpRequest) -> HttpResponse:
            is_own = is_meant_for(player_or_none(request), request.POST.get("account"))
            if request.method != "POST" or is_own:
                return view(request)
            wish = _wish_in(request, kind)
            if request.user.is_authenticated:
                return redirect(_address_of(wish))
            return _to_sign_in(request, wish)

        begin.on_stale_token = on_stale_token  # type: ignore[attr-defined]
        return begin

    return decorate


@require_safe
def not_begun(request: HttpRequest) -> HttpResponse:
    try:
        wish: _Wish = signing.loads(request.GET.get("wish", ""), salt=_SALT)
    except signing.BadSignature:
        return redirect("protection:home")
    if not request.user.is_authenticated:
        return _to_sign_in(request, wish)
    player = player_or_none(request)
    if player and is_meant_for(player, wish["account"]):
        since = player.breaks.filter(started_at__gte=datetime.fromisoformat(wish["at"]))
        if since.filter(kind=wish["kind"]).exists():
            return redirect("protection:home")
    return _page(request, wish)


def _wish_in(request: HttpRequest, kind: Break.Kind) -> _Wish:
    form = _FORMS[kind](request.POST)
    return {
        "account": request.POST.get("account", "")[:_ID_LENGTH],
        "at": timezone.now().isoformat(),
        "kind": kind,
        "answers": form.cleaned_data if form.is_valid() else {},
    }


def _address_of(wish: _Wish) -> str:
    query = urlencode({"wish": signing.dumps(wish, salt=_SALT)})
    return f"{reverse('protection:not_begun')}?{query}"


def _to_sign_in(request: HttpRequest, wish: _Wish) -> HttpResponse:
    news = _("You are signed out, so no break has begun. Sign in, and it takes one click.")
    messages.error(request, news)
    return redirect_to_login(_address_of(wish))


def _page(request: HttpRequest, wish: _Wish, status: int = 200) -> HttpResponse:
    is_own = is_meant_for(player_or_none(request), wish["account"])
    context = {"answers": wish["answers"], "is_own": is_own, "address": _address_of(wish)}
    return render(request, "responsible_gaming/not_begun.html", context, status=status)
