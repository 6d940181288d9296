"""Putting a slip down at a shared table. It runs every check of a spin, and moves no money."""

from collections import Counter
from collections.abc import Sequence
from datetime import timedelta

from django.dispatch import Signal
from django.utils import timezone

from casino.lock import locked, locked_time, mark_slip
from casino.models import Player
from casino.sql import batched
from fairness.models import SharedSpin, Slip
from fairness.shared import client_seeds, slips, spins
from roulette.models import Table
from roulette.quotes import accepted_bets
from roulette.rules.bets import Bet, Entry, total
from roulette.shared.refusals import AwaitingClientSeed, NoMoreBets, SlipElsewhere
from roulette.tables import find_shared_table
from wallet import wagers

__all__ = ["place_slip", "slip_offered", "standing_slip"]

slip_offered = Signal()
"""A slip with bets has passed a spin's checks. Sent under the player's lock, with `player`, `table`
and `staked`. A receiver turns it away by raising a refusal, and is not asked again at the close."""


def place_slip(
    *,
    player: Player,
    slug: str,
    entries: Sequence[Entry],
    server_seed_hash: str,
    version: int,
    client_seed: str | None = None,
) -> Slip:
    """Replace the player's slip for the spin with that hash, and return the one that stands.

    A version that is not higher changes nothing. No entries take the chips back, which neither a
    break nor a closed table prevents.
    """
    with locked(player, is_news=False):
        table, spin = find_shared_table(slug), spins.open_spin(slug)
        is_meant = spin.server_seed_hash == server_seed_hash.strip().lower()
        if not (is_meant and spin.takes_slips(timezone.now())):
            raise NoMoreBets
        earlier = standing_slip(player, spin)
        if earlier and version <= earlier.version:
            return earlier
        if player.has_slip and not (earlier and earlier.bets):
            raise SlipElsewhere

        bets = _checked_bets(player, table, spin, entries) if entries else ()
        slip = _write(player, spin, bets, version=version, replacing=earlier)
        _count_in(slip, table, before=earlier.stakes if earlier else {})
        if bets and spin.client_seed is None:
            client_seeds.fix_by_first_slip(spin.chain, client_seed)
        return slip


def standing_slip(player: Player, spin: SharedSpin) -> Slip | None:
    """The player's slip for that spin, even if it has been emptied."""
    return slips.slip_for(player, spin)


def _checked_bets(
    player: Player, table: Table, spin: SharedSpin, entries: Sequence[Entry]
) -> tuple[Bet, ...]:
    with batched(*wagers.reads(player)):
        seat = wagers.take_seat(player)
        bets = accepted_bets(table, entries)
        if spin.chain.awaits_staff:
            raise AwaitingClientSeed
        seat.stake(total(bets))
    slip_offered.send(Table, player=player, table=table, staked=total(bets))
    return bets


def _write(
    player: Player, spin: SharedSpin, bets: Sequence[Bet], *, version: int, replacing: Slip | None
) -> Slip:
    slip = Slip(
        pk=replacing.pk if replacing else None,
        player=player,
        spin=spin,
        version=version,
        bets=[{"spot": bet.spot.id, "stake": bet.stake} for bet in bets],
        staked=total(bets),
        placed_at=locked_time(player),
        status=Slip.Status.WAITING if bets else Slip.Status.EMPTY,
    )
    slips.store(slip)
    if bool(bets) != bool(replacing and replacing.bets):
        mark_slip(player, is_waiting=bool(bets))
    return slip


def _count_in(slip: Slip, table: Table, *, before: dict[str, int]) -> None:
    change = Counter(slip.stakes)
    change.subtract(before)
    if not spins.count_in(
        slip.spin,
        players=bool(slip.bets) - bool(before),
        stakes=change,
        countdown=timedelta(seconds=table.betting_seconds or 0) if slip.bets else None,
    ):
        raise NoMoreBets
