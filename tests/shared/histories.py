"""An honest history with shared rounds, and what a site that holds the key could make of it."""

import json

from fairness import signing
from fairness.draw import commitment, draw
from fairness.shared import spins
from roulette.shared.due import play_due_slips
from tests.support.players import dollars, make_player, rotate, spin, withdraw
from tests.support.shared import close, next_spin, put, rig_table


def play_shared(clock):
    """Shared rounds at nonces 0 and 2 around a private one, and then two dropped slips."""
    player, other = make_player(funds=dollars(100)), make_player(funds=dollars(100))
    rig_table(17)
    for who in (player, other, player):
        next_spin(clock)
        put(who, {17: 100, "red": 200})
        close(clock)
        spin(who, {"low": 100})
    next_spin(clock)
    put(player, dict.fromkeys(range(37), 100))
    withdraw(player, player.rounds.latest("played_at").balance - 100)
    close(clock)
    next_spin(clock)
    put(player, {17: 100})
    spins.retire_chains(reveal=False)
    play_due_slips()
    rotate(player)
    return player


def swap_seed(payload):
    """Another seed, with the hash and the number that go with it."""
    seed = "0" * 64
    payload |= {"server_seed": seed, "server_seed_hash": commitment(seed)}
    payload["number"] = draw(seed, payload["client_seed"], payload["nonce"])


def restate(chain, **changes):
    said = json.loads(chain["statement"]["payload"]) | changes
    chain["statement"] = signing.sign(json.dumps(said))


LIES = {
    "a swapped seed": ("shared_round", swap_seed, "anchor"),
    "a seed without its hash": ("shared_round", {"server_seed": "0" * 64}, "commitment"),
    "a hidden seed": ("shared_round", {"server_seed": None}, "malformed"),
    "another number": ("shared_round", {"number": 18}, "number"),
    "another client seed": ("shared_round", {"client_seed": "a" * 16}, "seeds"),
    "another nonce": ("shared_round", {"nonce": 1}, "anchor"),
    "a nonce beyond the chain": ("shared_round", {"nonce": 2**50}, "nonce"),
    "an unsigned anchor": ("shared_round", {"anchor": "0" * 64}, "anchor"),
    "another table": ("shared_round", {"table": "annexe"}, "anchor"),
    "a short payout": ("shared_round", {"returned": 1}, "payout"),
    "a zero rule": ("shared_round", {"zero_rule": "la_partage"}, "payout"),
    "a spin used twice": ("dropped_slip", {"nonce": 2}, "nonce"),
    "a dropped slip's swapped seed": ("dropped_slip", swap_seed, "anchor"),
    "a dropped slip's hidden seed": ("dropped_slip", {"server_seed": None}, "malformed"),
    "a dropped slip's stake": ("dropped_slip", {"staked": 1}, "payout"),
}
"""The type of the first receipt to change, the change, and the kind of fault that it makes."""
