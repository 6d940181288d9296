"""Refunds, voids and adjustments. They leave the running totals alone: no allowance comes back."""

from casino.lock import locked
from casino.models import Player
from casino.money import Cents
from casino.refusals import StaffCannotPlay
from wallet.ledger import Move, Wallet, post, wallet_of
from wallet.models import Account, Transfer
from wallet.refusals import InsufficientFunds


def refund(*, player: Player, amount: Cents, reference: object) -> Wallet:
    """Give back money that lies on a table."""
    with locked(player):
        move = Move(Transfer.Kind.REFUND, Account.TABLE, Account.PLAYER, amount)
        return post(wallet_of(player), move, reference=reference)


def undo_round(*, player: Player, owed: Cents, off_table: Cents, reference: object) -> Cents:
    """Move what a void owes the player (below zero: what it takes back), and return what moved.

    It takes back no more than the balance holds. `off_table` is the round's waiting prisoners.
    """
    with locked(player):
        wallet = wallet_of(player)
        moved = max(owed, -wallet.balance)
        post(
            wallet,
            Move(Transfer.Kind.VOID, Account.TABLE, Account.HOUSE, off_table),
            Move(Transfer.Kind.VOID, Account.HOUSE, Account.PLAYER, moved),
            reference=reference,
        )
        return moved


def adjust(*, player: Player, amount: Cents, reference: object) -> Wallet:
    """Credit the player at the house's cost or, below zero, debit them."""
    if player.is_staff:
        raise StaffCannotPlay
    with locked(player):
        wallet = wallet_of(player)
        if -amount > wallet.balance:
            raise InsufficientFunds(balance=wallet.balance)
        move = Move(Transfer.Kind.ADJUSTMENT, Account.HOUSE, Account.PLAYER, amount)
        return post(wallet, move, reference=reference)
