"""Each player's chain of signed receipts."""

from typing import Any

from casino.lock import locked_time
from casino.models import Player
from fairness import signing
from fairness.models import Receipt


def latest_receipt(player: Player) -> Receipt | None:
    return player.receipts.order_by("-number").first()


def issue(player: Player, type: Receipt.Type, **facts: Any) -> Receipt:
    """Sign the facts, and add them to the chain. The caller holds the player's lock."""
    now = locked_time(player)
    last = latest_receipt(player)
    signed = signing.statement(type, player=player, at=now, previous=last and last.hash, **facts)
    number = last.number + 1 if last else 1
    return Receipt.objects.create(player=player, number=number, type=type, **signed)
