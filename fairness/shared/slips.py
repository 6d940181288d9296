"""What the site signs about a slip: that it is on, and then that it was played or dropped."""

import json
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import QuerySet

from casino.models import Player
from casino.money import Cents
from casino.sql import Read, batched, first_record, first_row, insert, record_from, rows
from fairness import receipts, rounds, signing, sql
from fairness.models import Receipt, Round, SharedSpin, Slip
from fairness.shared.spins import spin_from

__all__ = [
    "acknowledgement",
    "drop",
    "ending",
    "facts_of_dropped",
    "latest_round",
    "record_round",
    "slip_for",
    "store",
    "waiting_slip",
    "waiting_slips",
]


def waiting_slips() -> QuerySet[Slip]:
    return Slip.objects.filter(status=Slip.Status.WAITING)


def waiting_slip(player: Player) -> Slip | None:
    """The player's one slip with bets that is neither played nor dropped, with its spin."""
    if not (row := first_row(sql.WAITING_SLIP, player.pk)):
        return None
    width = len(Slip._meta.concrete_fields)
    slip = record_from(Slip, row[:width])
    slip.player, slip.spin = player, spin_from(row[width:])
    return slip


def latest_round(player: Player, table: str) -> Round | None:
    """The player's last round at a shared table, with its receipt and its spin."""
    if not (row := first_row(sql.LATEST_SHARED_ROUND, player.pk, table)):
        return None
    receipt_starts = 1 + len(Round._meta.concrete_fields)
    spin_starts = receipt_starts + len(Receipt._meta.concrete_fields)
    round = record_from(Round, row[1:receipt_starts])
    round.receipt = record_from(Receipt, row[receipt_starts:spin_starts])
    round.player, round.spin = player, spin_from(row[spin_starts:])
    if not row[0]:  # it has no void, which saves asking again
        void: Any = Round._meta.fields_map["void"]
        void.set_cached_value(round, None)
    return round


def slip_for(player: Player, spin: SharedSpin) -> Slip | None:
    """The player's slip for that spin, even if it has been emptied."""
    if slip := first_record(Slip, sql.SLIP_FOR_SPIN, player.pk, spin.pk):
        slip.player, slip.spin = player, spin
    return slip


def store(slip: Slip) -> None:
    """Write a new slip, or a new version of one that has a key."""
    if slip.pk is None:
        insert([slip])
    else:
        terms = (slip.version, json.dumps(slip.bets), slip.staked, slip.placed_at)
        rows(sql.CHANGE_SLIP, *terms, str(slip.status), slip.pk)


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
    receipt_id = slip.receipt.pk if slip.receipt else None  # it has its key only now
    rows(sql.END_SLIP, str(slip.status), slip.reason, receipt_id, slip.pk)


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
