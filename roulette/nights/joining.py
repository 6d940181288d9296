"""Becoming a guest, and signing up by a night's link in order to."""

from functools import partial

from django.db.models import F
from django.http import HttpRequest

from casino.idempotency import new_key
from casino.joining import Party
from casino.lock import locked
from casino.models import Player
from casino.money import Cents
from roulette.models import Guest, Night
from roulette.nights import refusals
from roulette.nights.nicknames import checked_nickname
from roulette.nights.progress import locked_night, nights, progress_of
from wallet import guards, payments
from wallet.ledger import wallet_of

__all__ = ["MOST_GUESTS", "MOST_SIGN_UPS", "deposit_for", "invite", "join", "party_of"]

MOST_GUESTS = 200
MOST_SIGN_UPS = 300
"""A link that has leaked makes no more accounts than this."""

_TOKEN = "night"  # noqa: S105 (the session's key for it)


def join(*, player: Player, night: Night, nickname: str) -> Guest:
    """Seat the player, and deposit what their balance lacks of the stack, or do neither.

    Joining again changes nothing.
    """
    with locked(player) as now:
        night = locked_night(night)
        guests = list(night.guests.all())
        if earlier := next((each for each in guests if each.player_id == player.pk), None):
            if earlier.removed_at:
                raise refusals.Removed
            return earlier
        if progress_of(night).is_over:
            raise refusals.NightOver
        if sum(not each.removed_at for each in guests) >= MOST_GUESTS:
            raise refusals.NightFull
        if amount := deposit_for(player, night):
            payments.deposit(player=player, amount=amount, key=new_key())
        else:
            guards.admit(wallet_of(player), guards.Purpose.SPIN)
        nickname = checked_nickname(nickname, taken=(each.nickname for each in guests))
        return night.guests.create(
            player=player, number=len(guests) + 1, nickname=nickname, joined_at=now
        )


def deposit_for(player: Player, night: Night) -> Cents:
    """What joining would deposit now."""
    lacking = night.stack - wallet_of(player).balance
    return max(lacking, payments.LEAST_DEPOSIT) if lacking > 0 else 0


def invite(request: HttpRequest, night: Night) -> None:
    """Remember that this visitor has the night's link."""
    if request.session.get(_TOKEN) != night.join_token:
        request.session[_TOKEN] = night.join_token


def party_of(request: HttpRequest) -> Party | None:
    """The night whose link the visitor followed, while that still lets people sign up."""
    if not (token := request.session.get(_TOKEN)):
        return None
    night = nights().filter(join_token=token, sign_ups__lt=MOST_SIGN_UPS).first()
    if night is None or progress_of(night).is_over:
        return None
    return Party(night.join_path, partial(_take_place, night))


def _take_place(night: Night) -> bool:
    with_room = Night.objects.filter(pk=night.pk, sign_ups__lt=MOST_SIGN_UPS)
    return bool(with_room.update(sign_ups=F("sign_ups") + 1))
