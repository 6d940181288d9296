"""A game's way to the money. Each step hands over the next, so that none can be left out."""

from dataclasses import dataclass
from datetime import datetime

from casino.models import Player
from casino.money import Cents
from casino.sql import Read
from wallet import guards, ledger, sql
from wallet.ledger import Move, Wallet
from wallet.models import Account, Transfer
from wallet.refusals import InsufficientFunds


@dataclass(frozen=True)
class Wager:
    """A stake that the guards allow and the balance covers."""

    wallet: Wallet
    guards: list[guards.Guard]
    staked: Cents

    def settle(self, *, returned: Cents, kept_on_table: Cents, reference: object) -> Wallet:
        """Write the spin's transfers. `kept_on_table` is by how much the prisoners have grown."""
        to_house = self.staked - returned - kept_on_table
        wallet = ledger.post(
            self.wallet,
            Move(Transfer.Kind.STAKE, Account.PLAYER, Account.TABLE, self.staked),
            Move(Transfer.Kind.HOUSE, Account.TABLE, Account.HOUSE, to_house),
            Move(Transfer.Kind.RETURN, Account.TABLE, Account.PLAYER, returned),
            reference=reference,
        )
        for guard in self.guards:
            guard.note_spin(staked=self.staked, returned=returned)
        return wallet


@dataclass(frozen=True)
class Seat:
    """A player whom no break or hold keeps from the table."""

    wallet: Wallet
    guards: list[guards.Guard]

    def stake(self, amount: Cents) -> Wager:
        for guard in self.guards:
            guard.check_stake(amount)
        return _covered(Wager(self.wallet, self.guards, amount))


def reads(player: Player) -> list[Read]:
    """What a seat and its wager read, for `casino.sql.batched`. The caller holds the lock."""
    return [(sql.LATEST_STATE, player.pk), *guards.spin_reads(player)]


def take_seat(player: Player) -> Seat:
    wallet = ledger.wallet_of(player)
    return Seat(wallet, guards.admit(wallet, guards.Purpose.SPIN))


def honour(player: Player, amount: Cents, *, accepted_at: datetime) -> Wager:
    """The wager for a stake that a seat accepted earlier, if it still fits. See `SlipGuard`."""
    wallet = ledger.wallet_of(player)
    return _covered(Wager(wallet, guards.readmit(wallet, amount, accepted_at=accepted_at), amount))


def _covered(wager: Wager) -> Wager:
    if wager.staked > wager.wallet.balance:
        raise InsufficientFunds(balance=wager.wallet.balance)
    return wager
