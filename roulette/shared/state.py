"""What anyone may see of a shared table, and what one player may."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from casino.models import Player
from fairness.models import Round, SeedChain, SharedSpin, Slip
from fairness.shared import chains, slips, spins
from roulette.models import Table
from roulette.shared.due import current_spin, play_due_slip
from roulette.shared.placing import standing_slip

__all__ = ["Seat", "State", "seat_of", "state_of"]


@dataclass(frozen=True)
class State:
    now: datetime
    chain: SeedChain
    next_chain: SeedChain | None
    spin: SharedSpin
    last: SharedSpin | None


@dataclass(frozen=True)
class Seat:
    slip: Slip | None
    round: Round | None
    unplayed: str | None = None
    """The hash of a closed spin whose slip still waits, as the database takes no writes."""


def state_of(table: Table) -> State:
    """It reads as many rows for 200 players as for 2."""
    # Read in this order, and `last` by the spin, the parts agree even if a close comes between.
    following = chains.upcoming(table.slug)
    spin = current_spin(table.slug)
    if following == spin.chain:
        following = chains.upcoming(table.slug)
    return State(timezone.now(), spin.chain, following, spin, spins.last_closed_before(spin))


def seat_of(player: Player, table: Table) -> Seat:
    """The player's slip for the open spin, and their latest round at the table."""
    spin = current_spin(table.slug)
    slip = standing_slip(player, spin)
    if slip is None and player.has_slip:
        play_due_slip(player)  # it closed during this request, and must not seem to have vanished
    unplayed = _unplayed(player, table) if slip is None and player.has_slip else None
    return Seat(slip, slips.latest_round(player, table.slug), unplayed)


def _unplayed(player: Player, table: Table) -> str | None:
    slip = slips.waiting_slip(player)
    if slip and slip.spin.table == table.slug and not slip.spin.is_open:
        return slip.spin.server_seed_hash
    return None
