from typing import Any

from allauth.account.signals import email_changed
from allauth.mfa.signals import authenticator_added, authenticator_used
from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest

from casino.accounts import idle, second_factor
from casino.languages import choice
from casino.lock import locked
from casino.models import Player
from casino.signals import player_changed


@receiver(user_logged_in)
def start_idle_clock(request: HttpRequest, **_: Any) -> None:
    idle.note_activity(request)


@receiver(user_logged_in)
def go_on_in_the_accounts_language(request: HttpRequest, user: Player, **_: Any) -> None:
    if hasattr(request, "LANGUAGE_CODE"):  # only then is the language put back after the request
        choice.take_up(user)


@receiver([authenticator_added, authenticator_used])
def note_second_factor(request: HttpRequest, user: Player, **_: Any) -> None:
    second_factor.note_shown(request, user)


@receiver(email_changed)
def announce_new_address(user: Player, **_: Any) -> None:
    if not user.is_staff:
        with locked(user) as now:
            player_changed.send(Player, player=user, now=now)
