"""Opening, closing and cancelling the spins of a shared table. None of it locks a player.

A slip and a close each update the spin's row on condition that it is open. The database puts the
two in order, so no slip changes once the number can be known, whatever any clock says.
"""

import json
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from casino.sql import Row, first_row, record_from
from fairness import sql
from fairness.draw import draw
from fairness.models import SeedChain, SharedSpin
from fairness.shared import chains

__all__ = [
    "PAUSE",
    "cancel",
    "close",
    "close_if_due",
    "closed_spins",
    "count_in",
    "last_closed_before",
    "lock_open_spin",
    "open_spin",
    "open_spins",
    "retire_chains",
    "spin_from",
    "start_table",
]

Status = SharedSpin.Status

PAUSE = timedelta(seconds=7)
"""From a close to the opening of the next spin: the time for the ball to land."""


def open_spins() -> QuerySet[SharedSpin]:
    return SharedSpin.objects.filter(status=Status.OPEN)


def open_spin(table: str) -> SharedSpin:
    if not (row := first_row(sql.OPEN_SPIN, table)):
        raise SharedSpin.DoesNotExist
    return spin_from(row)


def last_closed_before(spin: SharedSpin) -> SharedSpin | None:
    row = first_row(sql.LAST_CLOSED_SPIN, spin.table, spin.pk)
    return spin_from(row) if row else None


def spin_from(row: Row) -> SharedSpin:
    """A spin with its chain, from the columns of both."""
    width = len(SharedSpin._meta.concrete_fields)
    spin = record_from(SharedSpin, row[:width])
    spin.chain = record_from(SeedChain, row[width:])
    return spin


def closed_spins(table: str) -> QuerySet[SharedSpin]:
    return SharedSpin.objects.filter(table=table, status=Status.CLOSED).select_related("chain")


def start_table(table: str) -> None:
    """Give a new shared table its first spin, on a first chain, and its next chain."""
    now = timezone.now()
    with transaction.atomic():
        chains.new_chain(table, now)
        _start_next_chain(table, now)


def count_in(
    spin: SharedSpin, *, players: int, stakes: Mapping[str, int], countdown: timedelta | None
) -> bool:
    """Add a slip's change to the spin's totals, and say whether the spin still took it.

    It is a slip's last step, as it holds the spin's row until the commit. `countdown` sets
    `closes_at`, here and in the database, unless an earlier slip has.
    """
    now = timezone.now()
    closes_at = now + countdown if countdown else None
    if not (row := first_row(sql.COUNT_IN, closes_at, players, json.dumps(stakes), spin.pk, now)):
        return False
    (spin.closes_at,) = row
    return True


def close_if_due(spin: SharedSpin) -> bool:
    """Close the spin in a transaction of its own, and say whether it was due.

    It refuses to run inside another, where an answer could show the number and a rollback then
    open the spin again.
    """
    if not spin.is_due(timezone.now()):
        return False
    with transaction.atomic(durable=True):
        close(spin)
    return True


def close(spin: SharedSpin) -> None:
    """Draw the number and open the next spin, unless someone else just has.

    Nothing may show the number until the caller's transaction commits: use `close_if_due`.
    """
    now = timezone.now()
    closed_at = min(spin.closes_at or now, now)
    if not open_spins().filter(pk=spin.pk).update(status=Status.CLOSED, closed_at=closed_at):
        return
    chain = SeedChain.objects.get(pk=spin.chain_id)
    seed = _reveal(spin, chain)
    if spin.nonce + 1 < chain.length:
        _open(chain, spin.nonce + 1, seed, opens_at=closed_at + PAUSE)
    else:
        chains.end(SeedChain.objects.filter(pk=chain.pk), now)
        _start_next_chain(spin.table, now, opens_at=closed_at + PAUSE)


def lock_open_spin(table: str) -> SharedSpin:
    """Hold off the table's slips and its close, until the caller's transaction ends."""
    while True:
        seen = open_spin(table)
        # A close that commits meanwhile leaves no such row, and has opened another.
        if open_spins().filter(pk=seen.pk).update(status=Status.OPEN):
            return open_spin(table)


def cancel(spin: SharedSpin, *, reveal: bool) -> None:
    """End the chain at this spin, which the caller has locked, and go on with the next chain.

    The spin's slips are dropped as their players are next locked.
    """
    now = timezone.now()
    open_spins().filter(pk=spin.pk).update(status=Status.CANCELLED, closed_at=now)
    if reveal:
        _reveal(spin, spin.chain)
    chains.end(SeedChain.objects.filter(pk=spin.chain_id), now)
    _start_next_chain(spin.table, now)


def retire_chains(*, reveal: bool) -> None:
    """Replace every table's chain and next chain. `reveal` shows each open spin's seed alone."""
    for table in list(open_spins().values_list("table", flat=True)):
        with transaction.atomic():
            spin, now = lock_open_spin(table), timezone.now()
            chains.end(chains.next_chain(table), now)
            chains.new_chain(table, now)
            cancel(spin, reveal=reveal)


def _reveal(spin: SharedSpin, chain: SeedChain) -> str:
    seed = chains.secret_of(chain, spin.nonce)
    number = draw(seed, chain.client_seed, spin.nonce) if chain.client_seed else None
    SharedSpin.objects.filter(pk=spin.pk).update(server_seed=seed, number=number)
    return seed


def _start_next_chain(table: str, now: datetime, *, opens_at: datetime | None = None) -> None:
    chain = chains.next_chain(table).get()
    chain.started_at = now
    chain.save(update_fields=["started_at"])
    _open(chain, 0, chain.anchor, opens_at=opens_at or now)
    chains.new_chain(table, now)


def _open(chain: SeedChain, nonce: int, server_seed_hash: str, *, opens_at: datetime) -> None:
    chain.spins.create(
        table=chain.table, nonce=nonce, server_seed_hash=server_seed_hash, opens_at=opens_at
    )
