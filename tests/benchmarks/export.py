"""Export a long history from a real server, watch its memory, and time `fairwheel verify`.

    python -m tests.benchmarks.export [--rounds 100000]

`TEST_DATABASE=postgres` runs it on PostgreSQL. The rounds are drawn, settled and signed by the
site's own code, but only their receipts are stored, as an export reads nothing else.
"""

import argparse
import os
import random
import subprocess
import time
import uuid
from contextlib import ExitStack
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.conf import settings
from django.db import connection
from django.utils import timezone

from fairness import seeds, signing
from fairness.draw import draw
from fairness.models import Receipt
from roulette.rules.bets import Bet
from roulette.rules.settlement import ZeroRule, settle_bet
from roulette.rules.spots import SPOTS
from tests.support import services
from tests.support.clients import HttpApi
from tests.support.players import make_player, rotate
from tests.support.processes import FAIRWHEEL, site_environment
from tests.support.server import Server

BETS_PER_ROUND = 5
ROUNDS_PER_SEED = 1000
MB = 2**20


def play(player, rounds):
    chance = random.Random(1)
    for done in range(0, rounds, ROUNDS_PER_SEED):
        pair, last = seeds.active_pair(player), player.receipts.latest("number")
        secret, batch = seeds.secret_of(pair), []
        for nonce in range(min(ROUNDS_PER_SEED, rounds - done)):
            facts = round_facts(pair, nonce, draw(secret, pair.client_seed, nonce), chance)
            signed = signing.statement(
                "round", player=player, at=timezone.now(), previous=last.hash, **facts
            )
            last = Receipt(player=player, number=last.number + 1, type="round", **signed)
            batch.append(last)
        Receipt.objects.bulk_create(batch)
        rotate(player)


def round_facts(pair, nonce, number, chance):
    spots = chance.sample(list(SPOTS.values())[:157], BETS_PER_ROUND)
    settled = [settle_bet(Bet(spot, 100), number, ZeroRule.NONE) for spot in spots]
    return {
        "id": str(uuid.uuid4()),
        "game": "roulette",
        "table": "european",
        "zero_rule": "none",
        "server_seed_hash": pair.server_seed_hash,
        "client_seed": pair.client_seed,
        "nonce": nonce,
        "number": number,
        "bets": [
            {
                "spot": bet.spot.id,
                "stake": bet.stake,
                "returned": bet.returned,
                "outcome": bet.outcome,
            }
            for bet in settled
        ],
        "prisoners": [],
        "staked": sum(bet.stake for bet in settled),
        "returned": sum(bet.returned for bet in settled),
    }


def memory_of(server):
    """The resident size of all the server's processes, in bytes."""
    listing = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,rss="], text=True)
    processes = [tuple(map(int, line.split())) for line in listing.splitlines()]
    family = {server.process.pid}
    while children := {pid for pid, parent, _ in processes if parent in family} - family:
        family |= children
    return 1024 * sum(size for pid, _, size in processes if pid in family)


def download(server, player, file):
    """Save the export, and give the server's largest size meanwhile."""
    with (
        HttpApi(server, player).http.stream("GET", "/api/v1/export/") as answer,
        file.open("wb") as saved,
    ):
        answer.raise_for_status()
        peak = 0
        for piece in answer.iter_bytes(2 * MB):
            saved.write(piece)
            peak = max(peak, memory_of(server))
    return peak


def measure(server, rounds, file):
    player = make_player()
    play(player, rounds)
    before, start = memory_of(server), time.perf_counter()
    peak = download(server, player, file)
    print(
        f"{rounds:>7,} rounds: {file.stat().st_size / MB:.0f} MB exported in "
        f"{time.perf_counter() - start:.1f} s; the server went from {before / MB:.0f} MB "
        f"to a peak of {peak / MB:.0f} MB",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--rounds", type=int, default=100_000)
    rounds = parser.parse_args().rounds
    file = Path(settings.DATA_DIR, "history.json")

    with ExitStack() as running:
        if settings.ON_POSTGRES:
            running.enter_context(
                services.Postgres(connection.settings_dict["PORT"], durable=False)
            )
            running.callback(connection.close_pool)
            connection.creation.create_test_db(verbosity=0, serialize=False)
        server = running.enter_context(Server("--no-jobs", "--workers", "1"))
        print(f"On {connection.vendor}, {BETS_PER_ROUND} bets a round:", flush=True)
        for count in (rounds // 10, rounds):
            measure(server, count, file)

    before, start = os.times(), time.perf_counter()
    subprocess.run([*FAIRWHEEL, "verify", file], env=site_environment(), check=True)
    seconds, after = time.perf_counter() - start, os.times()
    busy = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    print(f"fairwheel verify took {seconds:.1f} s ({busy:.1f} s of processor time)")


if __name__ == "__main__":
    main()
