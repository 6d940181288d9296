"""A player's play, day by day, for their own charts and for staff."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from django.db.models import Count, Sum
from django.db.models.functions import TruncDate

from casino.models import Player
from casino.money import Cents
from responsible_gaming.periods import Period, Span, day_of, span_of, span_of_days
from wallet.payments import counted_deposits


@dataclass(frozen=True)
class Day:
    date: date
    spins: int
    staked: Cents
    returned: Cents
    deposited: Cents
    time: timedelta

    @property
    def net(self) -> Cents:
        return self.returned - self.staked


def last_days(player: Player, count: int, now: datetime) -> list[Day]:
    """Oldest first, up to today, with the days on which nothing happened."""
    first = day_of(now) - timedelta(days=count - 1)
    span = span_of_days(first, count)
    rounds = player.rounds.filter(played_at__gte=span.start).values_list(TruncDate("played_at"))
    play = {
        day: sums for day, *sums in rounds.annotate(Count("pk"), Sum("staked"), Sum("returned"))
    }
    deposits = counted_deposits(player, now=now).filter(created_at__gte=span.start)
    deposited = dict(deposits.values_list(TruncDate("created_at")).annotate(Sum("amount")))
    time = time_by_day(plays_during(player, span))
    days = []
    for day in (first + timedelta(days=n) for n in range(count)):
        spins, staked, returned = play.get(day, (0, 0, 0))
        days.append(Day(day, spins, staked, returned, deposited.get(day, 0), time[day]))
    return days


def plays_during(player: Player, span: Span) -> list[Span]:
    """From the first spin to the last of each session, as far as that lies in the span."""
    sessions = player.play_sessions.filter(last_spin_at__gte=span.start, started_at__lt=span.end)
    return [
        Span(max(start, span.start), min(end, span.end))
        for start, end in sessions.values_list("started_at", "last_spin_at")
    ]


def time_by_day(plays: Iterable[Span]) -> defaultdict[date, timedelta]:
    """Play across midnight is split at midnight."""
    time: defaultdict[date, timedelta] = defaultdict(timedelta)
    for start, end in plays:
        while start < end:
            day = span_of(Period.DAY, start)
            time[day_of(start)] += day.overlap(start, end)
            start = day.end
    return time
