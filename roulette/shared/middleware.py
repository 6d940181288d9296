"""Plays the slips that are due before a signed-in request sees or changes anything."""

from contextlib import suppress

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse

from casino.middleware import Handler
from casino.models import Player
from roulette.shared import due

__all__ = ["play_due_slips"]


def play_due_slips(get_response: Handler) -> Handler:
    """A player's own slip, and everyone's for the desk. A player with none costs no statement."""

    def middleware(request: HttpRequest) -> HttpResponse:
        # A view that needs the database says in its own way that it is away.
        with suppress(OperationalError, InterfaceError):
            if request.session.session_key and isinstance(user := request.user, Player):
                if user.has_slip:
                    due.play_due_slip(user)
                elif user.is_staff and request.path_info.startswith("/admin/"):
                    due.play_due_slips()
        return get_response(request)

    return middleware
