"""One lock and one clock for everything that a player owns."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from types import MappingProxyType

from django.db import transaction
from django.utils import timezone

from casino.models import Player
from casino.refusals import Refusal
from casino.signals import player_refused
from casino.sql import first_row

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)

# An UPDATE that changes no key takes the row FOR NO KEY UPDATE.
_LOCK = """
    UPDATE casino_player
    SET clock = CASE WHEN clock < %s THEN %s ELSE clock + 1 END, has_news = has_news OR %s
    WHERE id = %s RETURNING clock
"""

_held: ContextVar[Mapping[int, datetime]] = ContextVar("held", default=MappingProxyType({}))


@contextmanager
def locked(player: Player, *, is_news: bool = True) -> Iterator[datetime]:
    """Open a transaction, lock the player, and yield the operation's time.

    That time is later than any before it for this player, whatever this machine's clock says, so
    times alone put their history in order. A service that calls another shares its time.

    `is_news=False` is for an operation that only tells the player something: it gives the markers
    sweep no reason to look at them again.
    """
    if player.pk in _held.get():
        with transaction.atomic():
            yield _held.get()[player.pk]
        return
    try:
        with transaction.atomic():
            now = _lock(player, is_news)
            token = _held.set({**_held.get(), player.pk: now})
            try:
                yield now
            finally:
                _held.reset(token)
    except Refusal as refusal:
        player_refused.send(Player, player=player, refusal=refusal, now=now)
        raise


def locked_time(player: Player) -> datetime:
    """The time of the operation under way, for code that may only run under the lock."""
    try:
        return _held.get()[player.pk]
    except KeyError:
        raise RuntimeError("This may only run inside locked(player).") from None


def time_for(player: Player) -> datetime:
    """The time for reading a player's state: never before their last operation."""
    return max(timezone.now(), _EPOCH + player.clock * _TICK)


def _lock(player: Player, is_news: bool) -> datetime:
    wall = (timezone.now() - _EPOCH) // _TICK
    if not (row := first_row(_LOCK, wall, wall, is_news, player.pk)):
        raise Player.DoesNotExist
    player.clock = int(row[0])
    return _EPOCH + player.clock * _TICK
