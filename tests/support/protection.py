"""Protection in few words, and a clock that stands still until a test moves it."""

from datetime import UTC, datetime, timedelta

import pytest

from casino.refusals import Refusal
from responsible_gaming import breaks, limits, reality_checks, returns
from responsible_gaming.models import Standing
from responsible_gaming.refusals import RealityCheckDue
from tests.support.players import make_staff, rig, spin

WEDNESDAY_NOON = datetime(2027, 1, 13, 12, tzinfo=UTC)


class Clock:
    def __init__(self, time_machine):
        self.machine = time_machine
        self.set(WEDNESDAY_NOON)

    def set(self, moment):
        self.now = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        self.machine.move_to(self.now.timestamp(), tick=False)

    def wait(self, **length):
        self.set(self.now + timedelta(**length))


def set_limit(player, kind, period, amount):
    return limits.set_limit(player=player, kind=kind, period=period, amount=amount)


def confirm(player, kind, period):
    return limits.confirm_increase(player=player, kind=kind, period=period)


def time_out(player, hours=24):
    return breaks.time_out(player=player, hours=hours)


def exclude(player, months=6):
    return breaks.self_exclude(player=player, months=months)


def let_return(player):
    request = returns.ask_to_return(player=player)
    returns.decide_return(actor=make_staff(), request=request, approve=True, reason="Talked")


def refused(action, *arguments, **options):
    """The code with which the action is refused."""
    with pytest.raises(Refusal) as caught:
        action(*arguments, **options)
    return caught.value.code


def lose(player, amount):
    rig(player, set(range(1, 37, 2)))
    return spin(player, {"even": amount})


def win(player, amount):
    rig(player, set(range(1, 37, 2)))
    return spin(player, {"odd": amount})


def play_for(player, clock, minutes):
    """One session of this length, with a spin every ten minutes, and every check answered."""
    clock.wait(seconds=1)
    for gap in [0, *[10] * (minutes // 10), minutes % 10]:
        clock.wait(minutes=gap)
        try:
            spin(player, {"red": 100})
        except RealityCheckDue:
            reality_checks.acknowledge(player=player)
            spin(player, {"red": 100})


def make_check_due_in(player, seconds):
    """For a real server, whose clock nothing moves: bring the session's check forward."""
    session = player.play_sessions.get()
    session.check_due_at = datetime.now(UTC) + timedelta(seconds=seconds)
    session.save()


def make_review_due(player):
    Standing.objects.filter(player=player).update(review_due_at=datetime.now(UTC))
