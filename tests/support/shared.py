"""A shared table in few words, through the real services."""

import itertools
from datetime import timedelta

from django.utils import timezone

from fairness.draw import draw
from fairness.models import SeedChain, SharedSpin
from fairness.shared import chains, spins
from roulette.models import Table
from roulette.rules.bets import SpotEntry
from roulette.shared.placing import place_slip, standing_slip
from roulette.table_changes import save_table


def add_shared_table(slug, **fields):
    table = Table.objects.get(slug="salon")
    table.pk, table._state.adding = None, True
    vars(table).update(slug=slug, name=slug, **fields)
    save_table(table, actor=None)
    return table


def put(player, bets, table="salon", *, version=None, **more):
    """Put `{spot: cents}` down for the open spin, as the player's next version."""
    spin = spins.open_spin(table)
    if version is None:
        earlier = standing_slip(player, spin)
        version = earlier.version + 1 if earlier else 1
    entries = [SpotEntry(str(spot), stake) for spot, stake in bets.items()]
    more.setdefault("server_seed_hash", spin.server_seed_hash)
    return place_slip(player=player, slug=table, entries=entries, version=version, **more)


def slip_body(bets, server_seed_hash, version=1, **more):
    bets = [{"spot": str(spot), "stake": stake} for spot, stake in bets.items()]
    return {"bets": bets, "server_seed_hash": server_seed_hash, "version": version, **more}


def secret_seed(table="salon"):
    spin = spins.open_spin(table)
    return chains.secret_of(spin.chain, spin.nonce)


def seed_for(number, table="salon"):
    """A client seed with which an unused chain's first spin gives this number."""
    seed = secret_seed(table)
    return next(each for n in itertools.count() if draw(seed, each := f"{n:016x}", 0) == number)


def rig_table(number, table="salon"):
    """Fix an unused chain's client seed, as a first slip with `seed_for(number)` would."""
    SeedChain.objects.filter(pk=spins.open_spin(table).chain_id).update(
        client_seed=seed_for(number, table), client_seed_by="player"
    )


def close(clock, table="salon"):
    """Move the clock to the close, and close the spin as a watcher would. No slip is played."""
    spin = spins.open_spin(table)
    clock.set(max(clock.now, spin.closes_at))
    assert spins.close_if_due(spin)
    return SharedSpin.objects.get(pk=spin.pk)


def next_spin(clock, table="salon"):
    clock.set(max(clock.now, spins.open_spin(table).opens_at))


def hurry(table="salon", seconds=0):
    """For a real server, whose clock nothing moves: bring the opening and the close forward."""
    running, now = spins.open_spins().filter(table=table), timezone.now()
    running.update(opens_at=now)
    running.exclude(closes_at=None).update(closes_at=now + timedelta(seconds=seconds))
