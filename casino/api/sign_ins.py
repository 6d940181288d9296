"""Finds the API's caller with written-out SQL, where Django would build two queries afresh.

It is a twin of Django's session store and `auth.get_user`, for speed. It can only agree that a
sign-in is good: all else is left to Django. `tests/casino/test_api_sign_ins.py` ties the two.
"""

import re
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from casino.middleware import Handler
from casino.models import Player
from casino.sql import columns_of, first_record, first_row

__all__ = ["SessionStore", "api_sign_in", "user_of"]

_is_frequent = re.compile(r"^/api/v1/|/(slip|status|reminders)/$").search
"""The API, and what every open table page keeps asking for."""

_SESSION = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"
_PLAYER = f"SELECT {columns_of(Player)} FROM casino_player WHERE id = %s"  # noqa: S608


class SessionStore(db.SessionStore):
    """It must keep this name, which is part of the salt that sessions are signed with."""

    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        if key.isalnum() and (row := first_row(_SESSION, key, timezone.now())):
            return self.decode(row[0])
        return super().load()


def api_sign_in(get_response: Handler) -> Handler:
    """Replace the lazy session and user that Django's middleware left, on the busiest routes."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if _is_frequent(request.path_info):
            request.session = SessionStore(request.session.session_key)
            request.user = user_of(request)
        return get_response(request)

    return middleware


def user_of(request: HttpRequest) -> Player | AnonymousUser:
    """What `django.contrib.auth.get_user` gives."""
    session = request.session
    if session.get(auth.BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        player = first_record(Player, _PLAYER, int(session.get(auth.SESSION_KEY, 0)))
        proof = session.get(auth.HASH_SESSION_KEY, "")
        if (
            player
            and player.is_active
            and constant_time_compare(proof, player.get_session_auth_hash())
        ):
            return player
    return auth.get_user(request)
