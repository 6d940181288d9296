"""One lock and one clock for everything that a player owns.

A player's clock never runs backwards, so one operation on a machine whose clock is ahead leaves it
ahead. It then counts for nothing but to show staff what happened. Operations take the real time,
unless a record is dated ahead too: they must follow that, and `real_time` judges what has ended.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime, timedelta
from types import MappingProxyType
from typing import Any, Protocol

from django.db import connection, transaction
from django.db.models import Max, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from casino.models import Player
from casino.refusals import Refusal
from casino.signals import closed_slip_wanted, last_record_wanted, player_refused
from casino.sql import first_row

CLOCK_TOLERANCE = timedelta(minutes=5)
"""How far two clocks may differ before one of them counts as wrong."""

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_TICK = timedelta(microseconds=1)

# An UPDATE that changes no key takes the row FOR NO KEY UPDATE. With a slip, the clock moves by one
# tick only, which leaves room to play the slip at the time of its close.
_LOCK = """
    UPDATE casino_player
    SET clock = CASE WHEN clock < %s AND NOT has_slip THEN %s ELSE clock + 1 END,
        has_news = has_news OR %s
    WHERE id = %s RETURNING clock, has_slip
"""
_AFTER_SLIP = """
    UPDATE casino_player SET clock = %s, has_slip = %s, has_news = has_news OR %s
    WHERE id = %s RETURNING id
"""

_held: ContextVar[Mapping[int, datetime]] = ContextVar("held", default=MappingProxyType({}))


class ClosedSlip(Protocol):
    """A bet whose number can be known already."""

    @property
    def closed_at(self) -> datetime: ...

    def play(self) -> None:
        """Settle or drop it, under the lock. It raises no refusal."""


@contextmanager
def locked(player: Player, *, is_news: bool = True, savepoint: bool = True) -> Iterator[datetime]:
    """Open a transaction, lock the player, and yield the operation's time.

    That time is later than any in this player's history, whatever this machine's clock says, so
    times alone put that history in order. A service that calls another shares its time.

    A slip whose spin has closed is played first, at a time of its own, so that nothing can dodge a
    number that is known. If the operation is rolled back, the next one plays it again.

    `is_news=False` is for an operation that only tells the player something: it gives the markers
    sweep no reason to look at them again. `savepoint=False` is Django's, for a caller that runs
    many operations in one transaction, and lets no refusal out of any.
    """
    if player.pk in _held.get():
        with transaction.atomic():
            yield _held.get()[player.pk]
        return
    try:
        with transaction.atomic(savepoint=savepoint):
            now = _lock(player, is_news, wall=_ticks(timezone.now()))
            with _holding(player, now):
                yield now
    except Refusal as refusal:
        player_refused.send(Player, player=player, refusal=refusal, now=now)
        raise


@contextmanager
def everyone_locked() -> Iterator[datetime]:
    """Open a transaction in which no player does anything, to change a rule that binds them all.

    It yields a time that is later than any operation so far, so that none is judged by the new
    rule without having seen it. SQLite has one writer anyway.
    """
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("LOCK TABLE casino_player IN EXCLUSIVE MODE")
        now = timezone.now()
        on_time = Player.objects.filter(clock__lte=_ticks(now + CLOCK_TOLERANCE))
        latest = on_time.aggregate(latest=Max("clock", default=0))["latest"]
        yield max(now, _EPOCH + (latest + 1) * _TICK)


def play_slip(player: Player) -> None:
    """Lock the player only to play a slip whose spin has closed, as reading has to.

    Their clock goes no further than the slip's own time, whatever this machine's says.
    """
    if player.pk not in _held.get():
        with transaction.atomic():
            _lock(player, is_news=False, wall=0)


def wait_for_operation(player: Player) -> None:
    """Return once an operation of the player's that is under way has ended. It writes nothing."""
    with transaction.atomic():
        Player.objects.select_for_update(no_key=True).only("pk").get(pk=player.pk)


def locked_time(player: Player) -> datetime:
    """The time of the operation under way, for code that may only run under the lock."""
    try:
        return _held.get()[player.pk]
    except KeyError:
        raise RuntimeError("This may only run inside locked(player).") from None


def mark_slip(player: Player, *, is_waiting: bool) -> None:
    """Have the lock look for a closed slip, or stop looking. The caller holds the lock."""
    locked_time(player)
    Player.objects.filter(pk=player.pk).update(has_slip=is_waiting)
    player.has_slip = is_waiting


def time_for(player: Player) -> datetime:
    """The time for reading a player's state: never before their last record. It writes nothing."""
    return max(timezone.now(), _checked_clock(player))


def clock_of(player: Player) -> datetime:
    """The player's clock, as it was when their row was read."""
    return _EPOCH + player.clock * _TICK


def is_ahead(moment: datetime, *, by: timedelta = CLOCK_TOLERANCE) -> bool:
    """Whether the moment is too far in this machine's future to have come from a right clock."""
    return moment - timezone.now() > by


def is_recent(moment: datetime | None, *, within: timedelta) -> bool:
    """One that a wrong clock dated ahead is not, or it would stay so until that date."""
    return moment is not None and timezone.now() - moment < within and not is_ahead(moment)


def real_time(moment: datetime) -> datetime:
    """The moment or, if it is ahead, this machine's time. Breaks and waits end by this."""
    return timezone.now() if is_ahead(moment) else moment


def players_ahead() -> QuerySet[Player]:
    """The open accounts whose clock is ahead."""
    latest = _ticks(timezone.now() + CLOCK_TOLERANCE)
    return Player.objects.filter(clock__gt=latest, closed_at=None)


def set_clock_back(player: Player) -> None:
    """Set a clock that is ahead to the real time or, if that is later, the player's last record."""
    with locked(player, is_news=False) as now:
        player.clock = _ticks(now)
        Player.objects.filter(pk=player.pk).update(clock=player.clock)


def _lock(player: Player, is_news: bool, *, wall: int) -> datetime:
    if not (row := first_row(_LOCK, wall, wall, is_news, player.pk)):
        raise Player.DoesNotExist
    player.clock, player.has_slip = int(row[0]), bool(row[1])
    if player.has_slip:
        has_played = _play_closed_slip(player)
        player.clock, player.has_slip = max(player.clock, wall), not has_played
        first_row(_AFTER_SLIP, player.clock, player.has_slip, has_played, player.pk)
    return _checked_clock(player)


def _play_closed_slip(player: Player) -> bool:
    """Play it at its close or, if that is later, just after the player's last operation."""
    slip: ClosedSlip | None = next(_answers(closed_slip_wanted, player), None)
    if slip is None:
        return False
    clock = clock_of(player)
    moment = max([slip.closed_at, *(_after_records(player) if is_ahead(clock) else [clock])])
    with _holding(player, moment):
        slip.play()
    player.clock = max(player.clock, _ticks(moment) + 1)
    return True


@contextmanager
def _holding(player: Player, now: datetime) -> Iterator[None]:
    token = _held.set({**_held.get(), player.pk: now})
    try:
        yield
    finally:
        _held.reset(token)


def _checked_clock(player: Player) -> datetime:
    """The player's clock or, if it is ahead, the first time that keeps their history in order."""
    if not is_ahead(clock := clock_of(player)):
        return clock
    return max([timezone.now(), *_after_records(player)])


def _after_records(player: Player) -> list[datetime]:
    return [last + _TICK for last in _answers(last_record_wanted, player)]


def _answers(question: Signal, player: Player) -> Iterator[Any]:
    return (answer for _, answer in question.send(Player, player=player) if answer)


def _ticks(moment: datetime) -> int:
    return (moment - _EPOCH) // _TICK
