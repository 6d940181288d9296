"""Which limits are or were in force, each with its use. `meters` does the measuring."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial

from casino.lock import real_time, time_for
from casino.models import Player
from casino.sql import first_row, rows_in
from responsible_gaming import sql
from responsible_gaming.meters import Meter, deposits_in, meter_before, meter_of, meters_of
from responsible_gaming.models import Limit, LimitChange, PlaySession
from responsible_gaming.periods import Period, Span
from responsible_gaming.site_caps import caps_on, history_of, with_site_caps
from responsible_gaming.site_caps.rules import Binding
from wallet.ledger import Wallet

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
    def ahead(self) -> int:
        """What a winner has won in the period, which is their loss limit's use below zero."""
        return max(0, -self.used)

    @property
    def is_pending(self) -> bool:
        return self.limit.is_pending(self.now)

    @property
    def can_confirm(self) -> bool:
        return self.is_pending and real_time(self.now) >= (self.limit.confirm_from or self.now)


def limits_of(player: Player, now: datetime, *, kind: str | None = None) -> list[Use]:
    """The limits that are set, by the player or the operator."""
    return uses_of(in_force_now(player, now, kind=kind), now)


def in_force_now(player: Player, now: datetime, *, kind: str | None = None) -> list[Limit]:
    """The player's limits, their caps and the caps for everyone, by kind and then period."""
    blank = partial(Limit, player=player)
    limits = with_site_caps(player.limits.all(), caps_on(player, now), blank)
    return sorted(
        (limit for limit in limits if kind in (None, limit.kind)),
        key=lambda limit: (Kind.values.index(limit.kind), Period.values.index(limit.period)),
    )


def uses_of(limits: Iterable[Limit], now: datetime) -> list[Use]:
    """Limits of any number of players, saved or not, in two queries at most."""
    limits = list(limits)
    meters = meters_of({limit.player_id for limit in limits}, now) if limits else {}
    return [measure(limit, meters[limit.player_id]) for limit in limits]


def use_of(limit: Limit, now: datetime) -> Use:
    return measure(limit, meter_of(limit.player, now))


def measure(limit: Limit, meter: Meter) -> Use:
    return Use(
        limit, meter.used(limit.kind, limit.period), meter.spans[limit.period].end, meter.now
    )


def in_force_at(player: Player, moment: datetime) -> list[LimitChange]:
    """The last change to each limit that was set at a past moment, with the caps for everyone."""
    changes = player.limit_changes.filter(at__lte=moment).order_by("at", "id")
    caps = history_of(player).binding_at(moment)
    return with_site_caps(in_force_among(changes, moment), caps, LimitChange)


def in_force_among(changes: Iterable[LimitChange], moment: datetime) -> list[LimitChange]:
    """As `in_force_at`, from one player's changes alone, oldest first."""
    latest = {(change.kind, change.period): change for change in changes if change.at <= moment}
    return [change for change in latest.values() if (change.amount, change.cap) != (None, None)]


def uses_before(player: Player, moment: datetime) -> list[Use]:
    """The limits in force at a past moment, and their use just before it."""
    meter = meter_before(player, moment)
    uses = []
    for each in in_force_at(player, moment):
        limit = Limit(kind=each.kind, period=each.period, amount=each.amount, cap=each.cap)
        limit.site_cap = each.site_cap
        uses.append(measure(limit, meter))
    return uses


def play_limits(player: Player, now: datetime | None = None) -> list[Limit]:
    """The loss, wager and time limits that are set, unsaved and with no more than their terms."""
    return play_limits_under(player, caps_on(player, now or time_for(player)))


def play_limits_under(player: Player, caps: Binding) -> list[Limit]:
    """As `play_limits`, with these caps for everyone."""
    (found,) = first_row(sql.LIMITS_ON_PLAY, player.pk) or (None,)
    limits = (
        Limit(kind=kind, period=period, amount=amount, cap=cap)
        for kind, period, amount, cap in rows_in(found)
    )
    capped = with_site_caps(limits, caps, Limit)
    return [limit for limit in capped if limit.kind != Kind.DEPOSIT]


def limits_on_play(wallet: Wallet, latest: PlaySession | None, now: datetime) -> list[Use]:
    """What `limits_of` gives for loss, wager and time."""
    meter = meter_of(wallet.player, now)
    return [measure(limit, meter) for limit in play_limits(wallet.player, now)]


def deposited(player: Player, span: Span, now: datetime) -> int:
    return deposits_in({"span": span}, [player.pk], now)[player.pk].get("span", 0)
