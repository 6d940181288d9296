"""Catching up with the clock. No process is the croupier: whoever looks first closes the spin.

This is the only write that a read may cause, and it waits while the database takes none. Call it
outside any transaction.
"""

from contextlib import suppress

from django.db import OperationalError
from django.db.models import QuerySet
from django.utils import timezone

from casino.lock import play_slip
from casino.models import Player
from casino.monitoring import writable
from casino.sweeps import for_each
from fairness.models import SharedSpin, Slip
from fairness.shared import slips, spins

__all__ = ["current_spin", "play_due_slip", "play_due_slips"]


def current_spin(table: str) -> SharedSpin:
    """The table's open spin, after closing one that is due."""
    spin = spins.open_spin(table)
    with suppress(OperationalError):
        if spins.close_if_due(spin):
            return spins.open_spin(table)
    return spin


def play_due_slip(player: Player) -> None:
    """Play this player's slip, if its time is up."""
    with suppress(OperationalError):
        slip = slips.waiting_slip(player)
        if slip and (not slip.spin.is_open or spins.close_if_due(slip.spin)):
            play_slip(player)


def play_due_slips(table: str | None = None) -> None:
    """Close the spins that are due and play their slips, at one table or all.

    A slip that fails is logged, and the rest go on.
    """
    here = {"table": table} if table else {}
    now, running = timezone.now(), spins.open_spins().filter(closes_at__isnull=False, **here)
    due = [spin.pk for spin in running if spin.is_due(now)]
    if (due or _closed_slips(table).exists()) and _takes_writes():
        for_each(spins.open_spins().filter(pk__in=due), spins.close_if_due)
        for_each(_closed_slips(table).select_related("player"), lambda slip: play_slip(slip.player))


def _closed_slips(table: str | None) -> QuerySet[Slip]:
    closed = slips.waiting_slips().exclude(spin__status=SharedSpin.Status.OPEN)
    return closed.filter(spin__table=table) if table else closed


def _takes_writes() -> bool:
    try:
        writable.check()
    except OperationalError:
        return False
    return True
