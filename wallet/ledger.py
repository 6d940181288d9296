"""The only code that writes a transfer. A wallet's state is its latest transfer."""

import hmac
from dataclasses import dataclass
from datetime import UTC, datetime
from operator import attrgetter
from typing import NamedTuple

from casino import keys
from casino.lock import locked_time
from casino.models import Player
from casino.money import Cents
from casino.sql import first_row, insert
from wallet import sql
from wallet.models import Account, Transfer


@dataclass(frozen=True, slots=True)
class Wallet:
    player: Player
    number: int = 0
    balance: Cents = 0
    on_table: Cents = 0
    total_staked: Cents = 0
    total_returned: Cents = 0
    hash: str = ""


class Move(NamedTuple):
    """A negative amount goes the other way, and zero writes nothing."""

    kind: Transfer.Kind
    source: Account
    target: Account
    amount: Cents


_STATE = ("number", "balance_after", "on_table_after", "total_staked", "total_returned", "hash")
_state_of = attrgetter(*_STATE)


def wallet_of(player: Player) -> Wallet:
    return Wallet(player, *(first_row(sql.LATEST_STATE, player.pk) or ()))


def wallet_before(player: Player, moment: datetime) -> Wallet:
    """The wallet as it stood just before that moment, in one indexed look-up."""
    earlier = Transfer.objects.filter(player=player, created_at__lt=moment)
    latest = earlier.order_by("-created_at", "-number")
    return Wallet(player, *(latest.values_list(*_STATE).first() or ()))


def post(wallet: Wallet, *moves: Move, reference: object) -> Wallet:
    """Write the moves in one statement, and return the wallet as they leave it."""
    now = locked_time(wallet.player)
    transfers = []
    for move in moves:
        if move.amount:
            transfers.append(next_transfer(wallet, move, reference=str(reference), now=now))
            wallet = wallet_after(transfers[-1], wallet.player)
    insert(transfers)
    return wallet


def next_transfer(wallet: Wallet, move: Move, *, reference: str, now: datetime) -> Transfer:
    """The transfer that makes this move, unsaved."""
    kind, source, target, amount = move
    if type(amount) is not int:
        raise TypeError(f"Money is integer cents, not {amount!r}")
    if amount < 0:
        source, target, amount = target, source, -amount
    change = {source: -amount, target: amount}
    transfer = Transfer(
        player_id=wallet.player.pk,
        number=wallet.number + 1,
        kind=kind,
        source=source,
        target=target,
        amount=amount,
        reference=reference,
        created_at=now,
        balance_after=wallet.balance + change.get(Account.PLAYER, 0),
        on_table_after=wallet.on_table + change.get(Account.TABLE, 0),
        total_staked=wallet.total_staked + amount * (kind == Transfer.Kind.STAKE),
        total_returned=wallet.total_returned + amount * (kind == Transfer.Kind.RETURN),
    )
    transfer.hash = chain_hash(transfer, player=wallet.player, previous=wallet.hash)
    return transfer


def wallet_after(transfer: Transfer, player: Player) -> Wallet:
    return Wallet(player, *_state_of(transfer))


def chain_hash(transfer: Transfer, *, player: Player, previous: str) -> str:
    """Keyed, so that someone with the database alone cannot rewrite the chain."""
    at = transfer.created_at.astimezone(UTC).isoformat(timespec="microseconds")
    text = (
        f"{previous}|{player.public_id}|{transfer.number}|{transfer.kind}|{transfer.source}|"
        f"{transfer.target}|{transfer.amount}|{at}|{transfer.balance_after}|"
        f"{transfer.on_table_after}|{transfer.total_staked}|{transfer.total_returned}|"
        f"{transfer.reference}"
    )
    return hmac.digest(keys.key("ledger"), text.encode(), "sha256").hex()
