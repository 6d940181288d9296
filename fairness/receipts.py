"""Each player's chain of signed receipts."""

import hashlib
from typing import Any

from casino.lock import locked_time
from casino.models import Player
from casino.sql import Read, first_row, insert
from fairness import signing, sql
from fairness.models import Receipt


def reads(player: Player) -> list[Read]:
    """What `issue` reads, for `casino.sql.batched`."""
    return [(sql.LATEST_RECEIPT, player.pk)]


def chain_end(player: Player) -> tuple[int, str | None]:
    """How many receipts the player has, and the hash of the last one's payload."""
    if not (last := first_row(sql.LATEST_RECEIPT, player.pk)):
        return 0, None
    number, payload = last
    return number, hashlib.sha256(payload.encode()).hexdigest()


def issue(player: Player, type: Receipt.Type, **facts: Any) -> Receipt:
    """Sign the facts, and add them to the chain. The caller holds the player's lock."""
    now = locked_time(player)
    count, previous = chain_end(player)
    signed = signing.statement(type, player=player, at=now, previous=previous, **facts)
    receipt = Receipt(player=player, number=count + 1, type=type, **signed)
    insert([receipt])
    return receipt
