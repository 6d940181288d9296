"""A sign-in ends after `IDLE_SIGN_OUT` without activity."""

import time
from contextlib import suppress
from typing import Any, TypeVar

from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.base import UpdateError
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext, ngettext

View = TypeVar("View")

_LAST_ACTIVE = "last_active"
_PRECISION = 15  # seconds; noting every request would add a write to each


def background(view: View) -> View:
    """Mark a view, or a view class, that pages call by themselves: it is not activity."""
    view.is_background = True  # type: ignore[attr-defined]
    return view


def background_when_read(view: View) -> View:
    """As `background`, for a view that pages poll and players also write to."""
    view.is_background_when_read = True  # type: ignore[attr-defined]
    return view


def note_activity(request: HttpRequest) -> None:
    request.session[_LAST_ACTIVE] = int(time.time())


class IdleSignOut(MiddlewareMixin):
    def process_view(self, request: HttpRequest, view: Any, *_: Any) -> None:
        if auth.SESSION_KEY not in request.session:
            return
        idle_for = time.time() - request.session.get(_LAST_ACTIVE, 0)
        # A stamp from a clock that was ahead must not keep the sign-in alive until then.
        if abs(idle_for) >= settings.IDLE_SIGN_OUT.total_seconds():
            _sign_out(request)
            minutes = settings.IDLE_SIGN_OUT.seconds // 60
            news = ngettext(
                "You were signed out after %(count)s minute without activity.",
                "You were signed out after %(count)s minutes without activity.",
                minutes,
            )
            messages.info(request, news % {"count": minutes})
        elif idle_for >= _PRECISION and not _is_background(request, view):
            _stamp(request)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Say that a form was lost, since the page after the sign-in would look like success."""
        if request.method == "POST" and _asks_to_sign_in(response):
            lost = gettext("Your sign-in had ended, so nothing was changed. Sign in and try again.")
            messages.warning(request, lost)
        return response


def _stamp(request: HttpRequest) -> None:
    """Saved at once, so that a database that takes no writes costs the stamp and not the page."""
    session, was_modified = request.session, request.session.modified
    note_activity(request)
    with suppress(UpdateError, OperationalError):
        session.save()
    session.modified = was_modified


def _sign_out(request: HttpRequest) -> None:
    try:
        auth.logout(request)
    except OperationalError:  # the session's row stays, and is as idle as before
        request.session, request.user = type(request.session)(), AnonymousUser()


def _asks_to_sign_in(response: HttpResponse) -> bool:
    path, asks, _ = response.get("Location", "").partition("?next=")
    return bool(asks) and path in (reverse(settings.LOGIN_URL), reverse("admin:login"))


def _is_background(request: HttpRequest, view: Any) -> bool:
    marked = getattr(view, "view_class", view)
    return getattr(marked, "is_background", False) or (
        request.method == "GET" and getattr(marked, "is_background_when_read", False)
    )
