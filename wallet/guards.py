"""Money has one door. The classes in the setting `WALLET_GUARDS` stand at it."""

from collections.abc import Callable
from datetime import datetime
from enum import StrEnum
from functools import cache
from typing import Protocol, runtime_checkable

from django.conf import settings
from django.utils.module_loading import import_string

from casino.lock import locked_time
from casino.models import Player
from casino.money import Cents
from casino.refusals import StaffCannotPlay
from casino.sql import Read
from wallet.ledger import Wallet


class Purpose(StrEnum):
    DEPOSIT = "deposit"
    SPIN = "spin"
    CREDIT = "credit"
    """Staff or a payment provider confirm that a pending deposit's money has arrived."""


class Guard(Protocol):
    """Made for one operation, under the player's lock. It says no by raising a refusal."""

    def admit(self) -> None:
        """Asked first, before the request's own rules: is there a break or a hold?"""

    def check_deposit(self, amount: Cents) -> None: ...

    def check_stake(self, amount: Cents) -> None: ...

    def note_spin(self, *, staked: Cents, returned: Cents) -> None:
        """Told once the spin is paid, in its transaction. It is too late to refuse."""


@runtime_checkable
class CreditGuard(Protocol):
    """What a guard may add to `Guard`, to judge what has happened while a deposit was pending."""

    def check_credit(self, announced_at: datetime) -> None:
        """Asked before `admit`, when the purpose is `CREDIT`."""


@runtime_checkable
class SlipGuard(Protocol):
    """What a guard may add to `Guard`, to judge a slip again when its spin has closed."""

    def recheck_stake(self, amount: Cents, *, accepted_at: datetime) -> None:
        """Asked in place of `admit` and `check_stake`, when the number can be known.

        So it may refuse only for what has changed under the player's own lock.
        """


def admit(
    wallet: Wallet,
    purpose: Purpose,
    *,
    announced_at: datetime | None = None,
    now: datetime | None = None,
) -> list[Guard]:
    """The operation's guards, once they have all let the player in.

    `announced_at` is when the deposit that is about to be credited was requested. A preview,
    which holds no lock, gives `now`.
    """
    if wallet.player.is_staff:
        raise StaffCannotPlay
    guards = _guards_for(wallet, purpose, now or locked_time(wallet.player))
    for guard in guards:
        if announced_at and isinstance(guard, CreditGuard):
            guard.check_credit(announced_at)
        guard.admit()
    return guards


def readmit(wallet: Wallet, amount: Cents, *, accepted_at: datetime) -> list[Guard]:
    """The guards of a stake that they accepted earlier, once they have found that it still fits."""
    guards = _guards_for(wallet, Purpose.SPIN, locked_time(wallet.player))
    for guard in guards:
        if isinstance(guard, SlipGuard):
            guard.recheck_stake(amount, accepted_at=accepted_at)
    return guards


def spin_reads(player: Player) -> list[Read]:
    """What the guards will read in a spin, where their class has `spin_reads(player, now)`."""
    return _reads("spin_reads", player)


def credit_reads(player: Player) -> list[Read]:
    """As `spin_reads`, for crediting a deposit, by `credit_reads(player, now)`."""
    return _reads("credit_reads", player)


def _reads(method: str, player: Player) -> list[Read]:
    now = locked_time(player)
    methods = (getattr(_guard_class(path), method, None) for path in settings.WALLET_GUARDS)
    return [read for reads in filter(None, methods) for read in reads(player, now)]


def _guards_for(wallet: Wallet, purpose: Purpose, now: datetime) -> list[Guard]:
    return [_guard_class(path)(wallet, purpose, now) for path in settings.WALLET_GUARDS]


@cache
def _guard_class(path: str) -> Callable[[Wallet, Purpose, datetime], Guard]:
    return import_string(path)  # type: ignore[no-any-return]
