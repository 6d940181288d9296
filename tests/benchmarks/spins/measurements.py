"""What the benchmark asks of the server, and how it is printed."""

import itertools
import json
import os
import sys
from dataclasses import replace
from math import nan
from statistics import median
from urllib.parse import urlencode

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction

from tests.benchmarks.spins.floor.models import Account
from tests.benchmarks.spins.load import Call, measure
from tests.benchmarks.spins.processes import cpu_seconds, descendants
from tests.support.clients import Api, cookies_for
from tests.support.players import deposit, dollars, make_player, spin
from tests.support.server import Server

FIVE = dict.fromkeys(["17", "17-20", "16-17-19-20", "dozen-2", "black"], dollars(1))
ALL_STRAIGHTS = dict.fromkeys(map(str, range(37)), dollars(1))


def _api_call(action, bets):
    body = {"bets": [{"spot": spot, "stake": stake} for spot, stake in bets.items()]}
    return Call(f"/api/v1/tables/european/{action}/", json.dumps(body).encode())


SPIN = _api_call("spins", FIVE)
CALLS = {
    "Floor": Call("/floor/", b"{}"),
    "Spin, 5 bets": SPIN,
    "Spin, 37 bets": _api_call("spins", ALL_STRAIGHTS),
    "Quote, 5 bets": _api_call("quote", FIVE),
    "Slip, adding a fifth bet": Call(
        "/roulette/european/slip/",
        urlencode(
            {"slip": "17:100,17-20:100,dozen-2:100,black:100", "edit": "place 5 100"}
        ).encode(),
        content_type="application/x-www-form-urlencoded",
        headers="HX-Request: true\r\n",
    ),
}


def report(database, chosen, *, settings_module):
    settings.STATIC_ROOT.mkdir()
    call_command("migrate", run_syncdb=True, verbosity=0)
    players = [cookies_for(new_player()) for _ in range(chosen.players)]
    flags = ["--no-jobs", f"--workers={chosen.workers}", f"--settings={settings_module}"]
    program = [sys.executable, "-m", "django"]
    with Server(*flags, program=program, FAIRWHEEL_LOG_LEVEL="info") as server:
        print(
            f"\n{connection.display_name} {'.'.join(map(str, connection.get_database_version()))}, "
            f"{os.cpu_count()} cores, {chosen.workers} workers, {chosen.players} players at once. "
            f"Medians of {chosen.runs} runs of {chosen.seconds:g} s.",
            flush=True,
        )
        compare(server, {name: (players, call) for name, call in CALLS.items()}, chosen)
        if database == "postgres" and chosen.memory_spins:
            watch_memory(server, players, chosen.memory_spins)
        if database == "postgres" and chosen.history:
            compare_histories(server, chosen)


def new_player(rounds=0):
    """A player with all twelve limits set, too high to be reached."""
    player = make_player()
    Account.objects.create(user_id=player.pk)
    api = Api(player)
    api.client.defaults["SERVER_NAME"] = "localhost"
    for kind, period in itertools.product(
        ("deposit", "loss", "wager", "time"), ("day", "week", "month")
    ):
        amount = dollars(100_000_000)
        assert api.put(f"limits/{kind}/{period}/", {"amount": amount}).status_code == 200
    assert api.put("reality-check/", {"minutes": 120}).status_code == 200
    for _ in range(10):
        deposit(player, dollars(10_000))
    for played in range(0, rounds, 20):
        with transaction.atomic():
            for _ in range(min(20, rounds - played)):
                spin(player, FIVE)
    return player


def compare(server, cases, chosen):
    """The cases take turns, so that a noisy minute hits all alike. Ratios are to the first."""

    def one_case(case, seconds):
        before = cpu_seconds(server)
        run = measure(server.port, *case, seconds=seconds)
        used = sum(now - before.get(pid, 0) for pid, now in cpu_seconds(server).items())
        return replace(run, cpu=used * 1000 / run.count or nan)

    def one_run(seconds):
        return [one_case(case, seconds) for case in cases.values()]

    one_run(1)
    runs = [one_run(chosen.seconds) for _ in range(chosen.runs)]
    print(
        f"{'':30}{'per second':>11}{'p50 ms':>9}{'p99 ms':>9}{'CPU ms':>9}{'by CPU':>8}"
        f"{'ratio':>8}  (least to most)"
    )
    for name, own in zip(cases, zip(*runs, strict=True), strict=True):
        pairs = [(each, run[0]) for each, run in zip(own, runs, strict=True)]
        ratios = [each.per_second / first.per_second for each, first in pairs]
        by_cpu = median(first.cpu / each.cpu for each, first in pairs)
        rate, p50, p99, cpu = (
            median(getattr(each, n) for each in own) for n in ("per_second", "p50", "p99", "cpu")
        )
        print(
            f"{name:30}{rate:11.0f}{p50:9.1f}{p99:9.1f}{cpu:9.2f}{by_cpu:8.2f}"
            f"{median(ratios):8.2f}  ({min(ratios):.2f} to {max(ratios):.2f})",
            flush=True,
        )


def compare_histories(server, chosen):
    print(f"\nOne player at a time. Playing {chosen.history:,} rounds first…", flush=True)
    veteran = new_player(chosen.history)
    # A newcomer stays one for a single run, so each run gets a fresh one.
    newcomers = [cookies_for(new_player(100)) for _ in range(chosen.runs + 1)]
    cases = {
        "Spin after 100 rounds": (_OneEachTime(newcomers), SPIN),
        f"Spin after {chosen.history:,} rounds": ([cookies_for(veteran)], SPIN),
    }
    compare(server, cases, chosen)


class _OneEachTime(list):
    def __iter__(self):
        yield self.pop()


def watch_memory(server, players, spins):
    print("\nMemory of the largest web worker")
    played = 0
    for mark in range(0, spins + 1, max(1, spins // 5)):
        while played < mark:
            played += measure(server.port, players, SPIN, seconds=2).count
        largest = max(descendants(server.process.pid).values())
        print(f"after {played:7,} more spins: {largest:.1f} MB", flush=True)
