"""How much of each limit a player has used."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from casino.models import Player
from casino.sql import rows
from responsible_gaming import sql
from responsible_gaming.activity import plays_during
from responsible_gaming.models import Limit, LimitChange, PlaySession
from responsible_gaming.periods import Period, Span, span_of
from responsible_gaming.play_sessions import latest_session, time_played
from responsible_gaming.wording import MINUTE
from wallet.ledger import Wallet, wallet_before, wallet_of
from wallet.models import Payment
from wallet.payments import counted_at, counted_deposits, total_of

Kind = Limit.Kind


@dataclass(frozen=True)
class Use:
    """A limit in its present period."""

    limit: Limit
    used: int
    resets_at: datetime
    now: datetime

    @property
    def remaining(self) -> int | None:
        most = self.limit.in_force
        return None if most is None else max(0, most - self.used)

    @property
    def is_pending(self) -> bool:
        return self.limit.is_pending(self.now)

    @property
    def can_confirm(self) -> bool:
        return self.is_pending and self.now >= (self.limit.confirm_from or self.now)


def limits_of(player: Player, now: datetime, *, kind: str | None = None) -> list[Use]:
    """The limits that are set, by the player or the operator."""
    limits = player.limits.exclude(amount=None, cap=None)
    ordered = sorted(
        limits.filter(kind=kind) if kind else limits,
        key=lambda limit: (Kind.values.index(limit.kind), Period.values.index(limit.period)),
    )
    return [use_of(limit, now) for limit in ordered]


def use_of(limit: Limit, now: datetime) -> Use:
    player, span = limit.player, span_of(limit.period, now)
    if limit.kind == Kind.DEPOSIT:
        used = deposited(player, span, now)
    elif limit.kind == Kind.TIME:
        used = time_played(latest_session(player), limit.period, span) // MINUTE
    else:
        before = wallet_before(player, span.start)
        used = _total(limit.kind, wallet_of(player)) - _total(limit.kind, before)
    return Use(limit, used, span.end, now)


def in_force_at(player: Player, moment: datetime) -> list[LimitChange]:
    """The last change to each limit that was set at a past moment."""
    changes = player.limit_changes.filter(at__lte=moment).order_by("at", "id")
    latest = {(change.kind, change.period): change for change in changes}
    return [change for change in latest.values() if change.in_force is not None]


def uses_before(player: Player, moment: datetime) -> list[Use]:
    """The limits in force at a past moment, and their use just before it."""
    uses = []
    for change in in_force_at(player, moment):
        span = span_of(change.period, moment)
        so_far = Span(span.start, moment)
        if change.kind == Kind.DEPOSIT:
            asked = player.payments.filter(kind=Payment.Kind.DEPOSIT, created_at__range=so_far)
            used = sum(each.amount for each in asked if counted_at(each, moment))
        elif change.kind == Kind.TIME:
            last_round = player.rounds.filter(played_at__lt=moment).order_by("played_at").last()
            until = last_round.played_at if last_round else span.start
            plays = plays_during(player, Span(span.start, max(span.start, until)))
            used = sum((end - start for start, end in plays), timedelta()) // MINUTE
        else:
            first, last = (_total(change.kind, wallet_before(player, each)) for each in so_far)
            used = last - first
        limit = Limit(kind=change.kind, period=change.period, amount=change.amount, cap=change.cap)
        uses.append(Use(limit, used, span.end, moment))
    return uses


def limits_on_play(wallet: Wallet, latest: PlaySession | None, now: datetime) -> list[Use]:
    """What `limits_of` gives for loss, wager and time, in the fewest statements."""
    spans = {period: span_of(period, now) for period in Period.values}
    starts = (span.start for span in spans.values())
    uses = []
    for kind, period, amount, cap, before in rows(sql.LIMITS_ON_PLAY, *starts, wallet.player.pk):
        if kind == Kind.TIME:
            used = time_played(latest, period, spans[period]) // MINUTE
        else:
            used = _total(kind, wallet) - (before or 0)
        limit = Limit(kind=kind, period=period, amount=amount, cap=cap)
        uses.append(Use(limit, used, spans[period].end, now))
    return uses


def deposited(player: Player, span: Span, now: datetime) -> int:
    counted = counted_deposits(player, now=now)
    in_span = counted.filter(created_at__gte=span.start, created_at__lt=span.end)
    return total_of(in_span)


def _total(kind: str, wallet: Wallet) -> int:
    return wallet.total_staked - (wallet.total_returned if kind == Kind.LOSS else 0)
