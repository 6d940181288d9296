"""Player protection, as the wallet's guard."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cached_property
from math import ceil

from django.conf import settings
from django.utils.translation import ngettext

from casino.lock import is_ahead, time_for
from casino.models import Player
from casino.money import Cents
from casino.refusals import Refusal
from casino.sql import Read, first_row
from responsible_gaming import bars, play_sessions, refusals, sentences, site_caps, sql, usage
from responsible_gaming.jurisdictions import profile
from responsible_gaming.meters import Meter, meter_of, meter_read
from responsible_gaming.models import Limit, PlaySession, Standing
from responsible_gaming.models.sessions import SESSION_GAP
from responsible_gaming.periods import Period
from responsible_gaming.usage import Use
from wallet.guards import Purpose
from wallet.ledger import Wallet, wallet_of
from wallet.refusals import BreakSinceAnnounced

Kind = Limit.Kind

SHORT_HOLD = timedelta(hours=2)
"""Under a clock that is no further ahead, play resumes so soon that a deposit is still of use."""

_REACHED: dict[str, type[refusals.Watched]] = {
    Kind.DEPOSIT: refusals.DepositLimitReached,
    Kind.LOSS: refusals.LossLimitReached,
    Kind.WAGER: refusals.WagerLimitReached,
    Kind.TIME: refusals.TimeLimitReached,
}


class Protection:
    def __init__(self, wallet: Wallet, purpose: Purpose, now: datetime) -> None:
        self.wallet, self.player, self.purpose, self.now = wallet, wallet.player, purpose, now
        if not (row := first_row(sql.STANDING, self.player.pk)):
            raise Standing.DoesNotExist
        self.check_minutes, self.address_is_verified = row

    @staticmethod
    def spin_reads(player: Player, now: datetime) -> list[Read]:
        own = [(each, player.pk) for each in (sql.STANDING, sql.BARS, sql.LIMITS_ON_PLAY)]
        return [*own, meter_read(player, now), site_caps.caps_read(player, now)]

    @staticmethod
    def credit_reads(player: Player, now: datetime) -> list[Read]:
        return [(sql.STANDING, player.pk), (sql.BARS, player.pk)]

    @cached_property
    def meter(self) -> Meter:
        return meter_of(self.player, self.now)

    @property
    def latest(self) -> PlaySession | None:
        return self.meter.latest

    def admit(self) -> None:
        if refusal := bars.bars_of(self.player, self.now).refusal():
            if isinstance(refusal, refusals.Watched) and self.purpose != Purpose.CREDIT:
                refusal.purpose = self.purpose
            raise refusal

    def check_deposit(self, amount: Cents) -> None:
        self._require_verified_address()
        self._require_checked_identity()
        limits = usage.in_force_now(self.player, self.now, kind=Kind.DEPOSIT)
        if is_ahead(self.now) and (limits or is_ahead(self.now, by=SHORT_HOLD)):
            raise refusals.ClockAhead  # it could count against another period's limit
        own = {limit.period for limit in limits if limit.amount is not None}
        if profile().requires_deposit_limits and own != set(Period.values):
            raise refusals.LimitRequired
        self._keep_within(limits, amount)

    def check_credit(self, announced_at: datetime) -> None:
        """The money may have arrived at any time since, so a break that is over counts too."""
        if bars.began_a_break_since(self.player, announced_at):
            raise BreakSinceAnnounced

    def check_stake(self, amount: Cents) -> None:
        for check in self.stake_checks(amount):
            check()
        if self.latest:
            self._keep_pace(self.latest)

    def stake_checks(self, amount: Cents) -> list[Callable[[], None]]:
        """In order. Each raises a refusal that stands for longer than a moment."""
        return [
            self._require_verified_address,
            self._require_checked_identity,
            self._require_right_clock,
            lambda: self._keep_within(usage.play_limits(self.player, self.now), amount),
            self._require_answered_check,
        ]

    def recheck_stake(self, amount: Cents, *, accepted_at: datetime) -> None:
        """Breaks, closure and limits. A hold, or a new cap for everyone, binds the next slip."""
        if refusal := replace(bars.bars_of(self.player, self.now), is_held=False).refusal():
            raise refusal
        caps = site_caps.history_of(self.player).binding_at(accepted_at)
        self._keep_within(usage.play_limits_under(self.player, caps), amount)

    def note_spin(self, *, staked: Cents, returned: Cents) -> None:
        play_sessions.add_spin(
            self.player,
            self.latest,
            staked=staked,
            returned=returned,
            check_minutes=self.check_minutes,
        )

    def _require_verified_address(self) -> None:
        if settings.VERIFIED_EMAIL_REQUIRED and not self.address_is_verified:
            raise refusals.EmailUnverified

    def _require_checked_identity(self) -> None:
        if settings.IDENTITY_CHECK_REQUIRED and not site_caps.is_identified(self.player, self.now):
            raise refusals.IdentityUnverified

    def _require_right_clock(self) -> None:
        if is_ahead(self.now):
            raise refusals.ClockAhead  # no period would end, and no reality check fall due

    def _require_answered_check(self) -> None:
        if self.latest and self.latest.check_is_due(self.now):
            raise refusals.RealityCheckDue

    def _keep_within(self, limits: list[Limit], amount: Cents) -> None:
        """Of several in the way, name the first kind, then least left, then the last to reset."""
        passed = [
            use
            for limit in limits
            if (left := (use := usage.measure(limit, self.meter)).remaining) is not None
            and left < self.meter.needed(limit.kind, limit.period, amount)
        ]
        if not passed:
            return
        kind = min((use.limit.kind for use in passed), key=Kind.values.index)
        of_kind = (use for use in passed if use.limit.kind == kind)
        use = max(of_kind, key=lambda use: (-(use.remaining or 0), use.resets_at))
        refusal = _REACHED[kind](
            sentences.limit_refusal(why=_explain(use), whose=site_caps.which_applies(use.limit)),
            period=use.limit.period,
            remaining=use.remaining,
            resets_at=refusals.iso(use.resets_at),
        )
        refusal.purpose, refusal.amount = self.purpose, amount
        raise refusal

    def _keep_pace(self, latest: PlaySession) -> None:
        ready_at = latest.last_spin_at + profile().least_spin_gap
        if self.now < ready_at:
            seconds = ceil((ready_at - self.now).total_seconds())
            wait = ngettext(
                "Wait %(count)s second before your next spin.",
                "Wait %(count)s seconds before your next spin.",
                seconds,
            )
            raise refusals.TooFast(wait % {"count": seconds}, ready_at=refusals.iso(ready_at))


def obstacles_to_play(player: Player) -> list[Refusal]:
    """The refusals that even the smallest stake would meet, in order. It records no attempt."""
    guard, found = Protection(wallet_of(player), Purpose.SPIN, time_for(player)), []
    for check in (guard.admit, *guard.stake_checks(1)):
        try:
            check()
        except Refusal as refusal:
            found.append(refusal)
    return found


def _explain(use: Use) -> str:
    limit, most, left = use.limit, use.limit.in_force or 0, use.remaining or 0
    if limit.kind == Kind.TIME and left:
        return sentences.pause_would_pass_limit(
            period=limit.period, amount=most, pause=SESSION_GAP, resets_at=use.resets_at
        )
    return sentences.limit_in_the_way(
        kind=limit.kind, period=limit.period, amount=most, left=left, resets_at=use.resets_at
    )
