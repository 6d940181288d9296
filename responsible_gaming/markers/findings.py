"""Each marker's rule. It gives the figures that meet its threshold, or nothing.

The player reads these figures too, so they state facts and judge nothing.
"""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from casino.models import Player
from casino.models.player import age
from casino.money import format_money
from responsible_gaming import refusals
from responsible_gaming.activity import time_by_day
from responsible_gaming.bars import breaks_at, stretches_of
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import Break, Limit, LimitChange, Marker, PlaySession, Thresholds
from responsible_gaming.models.sessions import SESSION_GAP
from responsible_gaming.periods import Period, Span, day_of, span_of_days
from responsible_gaming.sentences import signs
from responsible_gaming.wording import MINUTE
from wallet.guards import Purpose
from wallet.ledger import wallet_before, wallet_of
from wallet.models import Payment
from wallet.payments import counted_deposits, total_of

LOOK_BACK = timedelta(days=30)
WEEK = timedelta(days=7)
NIGHT_ENDS = time(6)

_BREAKS = [each.code for each in (refusals.SelfExcluded, refusals.TimedOut, refusals.Suspended)]


@dataclass(frozen=True)
class Window:
    """The activity that a marker may look at: 30 days, or less since its last case was closed."""

    player: Player
    since: datetime
    now: datetime
    thresholds: Thresholds

    def deposits(self) -> QuerySet[Payment]:
        return counted_deposits(self.player, now=self.now).filter(created_at__gte=self.since)

    def sessions(self) -> list[PlaySession]:
        return list(self.player.play_sessions.filter(last_spin_at__gt=self.since - SESSION_GAP))

    def plays(self) -> list[Span]:
        spans = (Span(max(s.started_at, self.since), s.last_spin_at) for s in self.sessions())
        return [span for span in spans if span.start < span.end]


def chasing(window: Window) -> str | None:
    times = list(window.deposits().values_list("created_at", flat=True))
    in_sessions = (
        (sum(each.started_at <= moment < each.ends_at for moment in times), each.started_at)
        for each in window.sessions()
    )
    count, started_at = max(in_sessions, default=(0, window.now))
    if count >= window.thresholds.session_deposits:
        return signs.deposits_in_session(count=count, day=day_of(started_at))
    count, day = _busiest_day(times)
    if count >= window.thresholds.day_deposits:
        return signs.deposits_in_day(count=count, day=day)
    return None


def long_play(window: Window) -> str | None:
    if not (plays := window.plays()):
        return None
    length, start = max((each.end - each.start, each.start) for each in plays)
    if length >= window.thresholds.session_minutes * MINUTE:
        return signs.long_session(played=length, day=day_of(start))
    length, day = max((length, day) for day, length in time_by_day(plays).items())
    if length >= window.thresholds.day_minutes * MINUTE:
        return signs.long_day(played=length, day=day)
    return None


def night_play(window: Window) -> str | None:
    plays, least = window.plays(), window.thresholds.night_minutes
    nights = (_night_of(day_of(window.now) - timedelta(days=back)) for back in range(7))
    played = (sum((night.overlap(*each) for each in plays), timedelta()) for night in nights)
    count = sum(length >= least * MINUTE for length in played)
    if count < window.thresholds.nights:
        return None
    return signs.nights_played(least=least * MINUTE, count=count)


def heavy_loss(window: Window) -> str | None:
    player, thresholds = window.player, window.thresholds
    before, after = wallet_before(player, window.since), wallet_of(player)
    staked = after.total_staked - before.total_staked
    loss = staked - (after.total_returned - before.total_returned)
    born = player.date_of_birth
    is_young = born is not None and age(born, on=day_of(window.now)) < thresholds.young_under
    if loss <= 0 or loss < (thresholds.young_loss if is_young else thresholds.loss):
        return None
    under_age = thresholds.young_under if is_young else None
    return signs.net_loss(amount=loss, since=_since(window), under_age=under_age)


def rising_stakes(window: Window) -> str | None:
    week_began = window.now - WEEK
    recent, earlier = Q(played_at__gte=max(week_began, window.since)), Q(played_at__lt=week_began)
    rounds = window.player.rounds.filter(played_at__gte=week_began - 4 * WEEK, staked__gt=0)
    staked, spins, staked_before, spins_before = rounds.aggregate(
        stakes=Sum("staked", filter=recent),
        spins=Count("pk", filter=recent),
        stakes_before=Sum("staked", filter=earlier),
        spins_before=Count("pk", filter=earlier),
    ).values()
    if not spins or not spins_before:
        return None
    if staked * spins_before < window.thresholds.stake_multiple * staked_before * spins:
        return None
    return signs.mean_stakes(
        recent=int(staked // spins), earlier=int(staked_before // spins_before)
    )


def pushing_at_limits(window: Window) -> str | None:
    player = window.player
    refused = player.attempts.filter(at__gte=window.since, purpose=Purpose.DEPOSIT)
    count, day = _busiest_day(refused.values_list("at", flat=True))
    if count >= window.thresholds.refused_deposits:
        return signs.refused_deposits(count=count, day=day)
    count = player.limit_changes.filter(
        at__gte=window.since, event=LimitChange.Event.REQUESTED
    ).count()
    if count >= window.thresholds.increases:
        return signs.increases_asked(count=count, since=_since(window))
    return None


def back_after_a_break(window: Window) -> str | None:
    player = window.player
    if count := player.attempts.filter(at__gte=window.since, code__in=_BREAKS).count():
        return signs.attempts_in_break(count=count)
    for stretch in reversed(stretches_of(player)):
        if stretch.taken.kind == Break.Kind.SELF_EXCLUSION and stretch.ends_at:
            later = player.payments.filter(
                kind=Payment.Kind.DEPOSIT, created_at__gte=stretch.ends_at
            )
            first = later.order_by("created_at").first()
            if first and first.created_at >= window.since:
                return signs.first_deposit_back(amount=first.amount)
    return None


def net_deposits(window: Window) -> str | None:
    if (most := profile().case_above_net_deposits) is None:
        return None
    withdrawals = window.player.payments.filter(
        kind=Payment.Kind.WITHDRAWAL, created_at__gte=window.since
    )
    net = total_of(window.deposits()) - total_of(withdrawals)
    return signs.net_deposited(amount=net, since=_since(window)) if net > most else None


def high_limit(window: Window) -> str | None:
    if (most := profile().case_above_monthly_limit) is None:
        return None
    change = window.player.limit_changes.filter(
        kind=Limit.Kind.DEPOSIT,
        period=Period.MONTH,
        event__in=(LimitChange.Event.SET, LimitChange.Event.LOWERED, LimitChange.Event.RAISED),
        at__gte=window.since,
    ).order_by("at")
    amount = change.values_list("amount", flat=True).last()
    return signs.monthly_limit(amount=amount) if amount and amount > most else None


def unpaid_after_exclusion(player: Player, now: datetime) -> str | None:
    if all(each.kind != Break.Kind.SELF_EXCLUSION for each in breaks_at(player, now)):
        return None
    pending = player.payments.filter(kind=Payment.Kind.WITHDRAWAL, status=Payment.Status.PENDING)
    owed = wallet_of(player).balance + total_of(pending)
    return f"{format_money(owed)} is still to be paid out." if owed else None


RULES: dict[str, Callable[[Window], str | None]] = {
    Marker.Kind.CHASING: chasing,
    Marker.Kind.LONG_PLAY: long_play,
    Marker.Kind.NIGHT_PLAY: night_play,
    Marker.Kind.HEAVY_LOSS: heavy_loss,
    Marker.Kind.RISING_STAKES: rising_stakes,
    Marker.Kind.PUSHING: pushing_at_limits,
    Marker.Kind.BACK_AFTER_BREAK: back_after_a_break,
    Marker.Kind.NET_DEPOSITS: net_deposits,
    Marker.Kind.HIGH_LIMIT: high_limit,
    Marker.Kind.UNPAID: lambda window: unpaid_after_exclusion(window.player, window.now),
}


def _busiest_day(times: Iterable[datetime]) -> tuple[int, date]:
    by_day = Counter(map(day_of, times))
    return max(((count, day) for day, count in by_day.items()), default=(0, date.min))


def _night_of(day: date) -> Span:
    morning = datetime.combine(day, NIGHT_ENDS, timezone.get_default_timezone())
    return Span(span_of_days(day, 1).start, morning.astimezone(UTC))


def _since(window: Window) -> date | None:
    """None for the whole 30 days."""
    return None if window.since <= window.now - LOOK_BACK else day_of(window.since)
