"""What the site signs about a slip: that it is on, and then that it was played or dropped."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

from casino.money import Cents
from casino.sql import Read, batched
from fairness import receipts, rounds, signing
from fairness.models import Receipt, Round, Slip

__all__ = ["acknowledgement", "drop", "ending", "facts_of_dropped", "record_round", "waiting_slips"]


def waiting_slips() -> QuerySet[Slip]:
    return Slip.objects.filter(status=Slip.Status.WAITING)


def acknowledgement(slip: Slip) -> dict[str, str]:
    """The player's evidence that this version stood. It is in no chain, and is not stored."""
    closes_at = slip.spin.closes_at
    return signing.statement(
        "acknowledgement",
        player=slip.player,
        at=slip.placed_at,
        **_terms(slip),
        closes_at=closes_at and signing.time_of(closes_at),
    )


@contextmanager
def ending(slip: Slip, *reads: Read) -> Iterator[None]:
    """A batch in which to `record_round` or `drop` the slip. The caller holds the player's lock."""
    with batched(*reads, *receipts.reads(slip.player)):
        yield
    slip.save(update_fields=["status", "reason", "receipt"])  # the receipt has its key only now


def record_round(slip: Slip, *, id: uuid.UUID, balance: Cents, **result: Any) -> Round:
    """Write the slip's round and its receipt, inside `ending`. The caller moves the money."""
    round = rounds.write(
        Round(
            id=id,
            player=slip.player,
            key=f"§{slip.spin_id}",  # a client's key is ASCII, so none can take or replay this
            spin=slip.spin,
            slip_version=slip.version,
            nonce=slip.spin.nonce,
            balance=balance,
            **result,
        )
    )
    slip.status, slip.receipt = Slip.Status.PLAYED, round.receipt
    return round


def drop(slip: Slip, *, game: str, reason: str) -> None:
    """Say in the player's chain why the slip was not played, inside `ending`."""
    slip.status, slip.reason = Slip.Status.DROPPED, reason
    slip.receipt = receipts.issue(
        slip.player, Receipt.Type.DROPPED_SLIP, game=game, **facts_of_dropped(slip)
    )


def facts_of_dropped(slip: Slip) -> dict[str, Any]:
    """What a dropped slip's receipt says of it."""
    return {
        **_terms(slip),
        "server_seed": slip.spin.server_seed,
        "number": slip.spin.number,
        "staked": slip.staked,
        "reason": slip.reason,
    }


def _terms(slip: Slip) -> dict[str, Any]:
    spin = slip.spin
    return {
        "table": spin.table,
        "anchor": spin.chain.anchor,
        "nonce": spin.nonce,
        "server_seed_hash": spin.server_seed_hash,
        "client_seed": spin.client_seed,
        "slip_version": slip.version,
        "bets": [{"spot": spot, "stake": stake} for spot, stake in slip.stakes.items()],
    }
