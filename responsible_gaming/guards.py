"""Player protection, as the wallet's guard."""

from datetime import datetime
from math import ceil

from allauth.account.models import EmailAddress
from django.conf import settings

from casino.money import Cents
from casino.sql import first_row, record_from
from responsible_gaming import bars, play_sessions, refusals, sql, usage, wording
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import Limit, PlaySession, Standing
from responsible_gaming.periods import Period
from responsible_gaming.usage import Use
from wallet.guards import Purpose
from wallet.ledger import Wallet

Kind = Limit.Kind

_REACHED: dict[str, type[refusals.Watched]] = {
    Kind.DEPOSIT: refusals.DepositLimitReached,
    Kind.LOSS: refusals.LossLimitReached,
    Kind.WAGER: refusals.WagerLimitReached,
    Kind.TIME: refusals.TimeLimitReached,
}


class Protection:
    def __init__(self, wallet: Wallet, purpose: Purpose, now: datetime) -> None:
        self.wallet, self.player, self.purpose, self.now = wallet, wallet.player, purpose, now
        if not (row := first_row(sql.STANDING, now, self.player.pk)):
            raise Standing.DoesNotExist
        self.may_be_barred, self.check_minutes, *session = row
        self.latest = record_from(PlaySession, session) if session[0] else None

    def admit(self) -> None:
        if self.may_be_barred and (refusal := bars.bars_of(self.player, self.now).refusal()):
            if isinstance(refusal, refusals.Watched) and self.purpose != Purpose.CREDIT:
                refusal.purpose = self.purpose
            raise refusal

    def check_deposit(self, amount: Cents) -> None:
        self._require_verified_address()
        uses = usage.limits_of(self.player, self.now, kind=Kind.DEPOSIT)
        own = {use.limit.period for use in uses if use.limit.amount is not None}
        if profile().requires_deposit_limits and own != set(Period.values):
            raise refusals.LimitRequired
        self._keep_within(uses, Kind.DEPOSIT, amount)

    def check_stake(self, amount: Cents) -> None:
        self._require_verified_address()
        uses = usage.limits_on_play(self.wallet, self.latest, self.now)
        for kind in (Kind.LOSS, Kind.WAGER, Kind.TIME):
            self._keep_within(uses, kind, amount)
        if self.latest:
            if self.latest.check_is_due(self.now):
                raise refusals.RealityCheckDue
            self._keep_pace(self.latest)

    def note_spin(self, *, staked: Cents, returned: Cents) -> None:
        play_sessions.add_spin(
            self.player,
            self.latest,
            staked=staked,
            returned=returned,
            check_minutes=self.check_minutes,
        )

    def _require_verified_address(self) -> None:
        if not settings.VERIFIED_EMAIL_REQUIRED:
            return
        if not EmailAddress.objects.filter(user=self.player, verified=True).exists():
            raise refusals.EmailUnverified

    def _keep_within(self, uses: list[Use], kind: str, amount: Cents) -> None:
        """Of several in the way, name the one with least left, and then the last to reset."""
        needed = 1 if kind == Kind.TIME else amount
        passed = [use for use in uses if use.limit.kind == kind and (use.remaining or 0) < needed]
        if not passed:
            return
        use = max(passed, key=lambda use: (-(use.remaining or 0), use.resets_at))
        refusal = _REACHED[kind](
            _explain(use),
            period=use.limit.period,
            remaining=use.remaining,
            resets_at=refusals.iso(use.resets_at),
        )
        refusal.purpose, refusal.amount = self.purpose, amount
        raise refusal

    def _keep_pace(self, latest: PlaySession) -> None:
        ready_at = latest.last_spin_at + profile().least_spin_gap
        if self.now < ready_at:
            wait = wording.counted(ceil((ready_at - self.now).total_seconds()), "second")
            raise refusals.TooFast(
                f"Wait {wait} before your next spin.", ready_at=refusals.iso(ready_at)
            )


def _explain(use: Use) -> str:
    limit = use.limit
    most, left = (wording.quantity(limit.kind, each) for each in (limit.in_force, use.remaining))
    verb = "This would pass" if use.remaining else "You have reached"
    return (
        f"{verb} your {limit.name} of {most}. You have {left} left, "
        f"and it resets on {wording.when(use.resets_at)}."
    )
