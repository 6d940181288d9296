"""Setting the table, and what is printed."""

import asyncio
import itertools
import os
import time
from contextlib import closing
from statistics import quantiles

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from backoffice.audit import run_audit
from fairness.models import Round
from fairness.shared import spins
from roulette.models import Table
from tests.benchmarks.shared_table import crowd
from tests.benchmarks.shared_table.client import Connection, Log
from tests.benchmarks.spins.processes import cpu_seconds
from tests.support.clients import cookies_for
from tests.support.players import dollars, make_player
from tests.support.protection import set_limit
from tests.support.server import Server
from tests.support.shared import put

SLIP_P99 = 0.5
READINGS = 300
_NO_COPY = "Cookie: unused=1\r\n"
"""A request with a cookie never gets a copy of someone else's answer."""


def report(chosen):
    """Print the figures, and say whether every target was met."""
    settings.STATIC_ROOT.mkdir()
    call_command("migrate", verbosity=0)
    Table.objects.filter(slug="salon").update(betting_seconds=chosen.betting_seconds)
    players = [new_player() for _ in range(chosen.players)]
    cookies = [cookies_for(player) for player in players]
    print(
        f"PostgreSQL {connection.get_database_version()[0]}, {os.cpu_count()} cores, "
        f"{chosen.workers} workers, {chosen.players} players, {chosen.spins} spins "
        f"of {chosen.betting_seconds} s.",
        flush=True,
    )
    with Server("--no-jobs", f"--workers={chosen.workers}", FAIRWHEEL_LOG_LEVEL="info") as server:
        asyncio.run(warm_up(server.port, cookies[: 4 * chosen.workers]))
        is_met = play(server, cookies, chosen)
        is_flat = compare_states(server, players)
    faults = run_audit().faults
    print(f"\nThe audit of {Round.objects.count():,} rounds: {len(faults)} faults", *faults[:5])
    return is_met and is_flat and not faults


@transaction.atomic
def new_player():
    """With all twelve limits set, too high to be reached."""
    player = make_player(funds=dollars(1000))
    for kind, period in itertools.product(
        ("deposit", "loss", "wager", "time"), ("day", "week", "month")
    ):
        set_limit(player, kind, period, 1000 if kind == "time" else dollars(100_000))
    return player


async def warm_up(port, players):
    """A worker loads much of its code on its first requests, as it would for the table's page."""

    async def visit(cookies):
        with closing(Connection(port, Log(), cookies)) as browser:
            for path in ("/roulette/salon/", crowd.POLL, crowd.SLIP):
                await browser.ask("", "GET", path)

    await asyncio.gather(*map(visit, players))


def play(server, cookies, chosen):
    started, own, before = time.perf_counter(), time.process_time(), cpu_seconds(server)
    evening = crowd.play(
        server.port,
        cookies,
        spins=chosen.spins,
        betting_seconds=chosen.betting_seconds,
        seed=chosen.seed,
    )
    elapsed, own = time.perf_counter() - started, time.process_time() - own
    used, log, margins = used_since(before, server), evening.log, evening.margins

    print(f"\n{'':26}{'requests':>9}{'p50 ms':>9}{'p99 ms':>9}{'most ms':>9}")
    for name, waits in log.waits.items():
        figures = (percentile(waits, 50), percentile(waits, 99), max(waits))
        print(f"{name:26}{len(waits):9,}" + "".join(f"{each * 1000:9.0f}" for each in figures))
    print(f"Cores in use: {used / elapsed:.2f} by the site, {own / elapsed:.2f} by this load")
    print(f"Changes that were not taken: {evening.too_late}\n")
    for failure, count in log.failures.most_common(5):
        print(f"{count:,} of {failure}")

    p99, in_time = percentile(log.waits["Slip"], 99), sum(margin > 0 for margin in margins)
    expected = chosen.players * chosen.spins
    return all(
        [
            verdict(not log.failures, f"Requests that failed: {log.failures.total():,}"),
            verdict(p99 < SLIP_P99, f"A slip's p99: {p99 * 1000:.0f} ms"),
            verdict(
                in_time == expected,
                f"Results before the next spin opened: {in_time:,} of {expected:,}, the last "
                f"with {min(margins, default=0):.1f} s to spare; {evening.wrong} wrong or missing",
            ),
        ]
    )


def compare_states(server, players):
    """The cost of working out the public state, with two slips down and with everyone's."""
    Table.objects.filter(slug="salon").update(betting_seconds=600)
    time.sleep(max(0, spins.open_spin("salon").opens_at.timestamp() - time.time()))
    print(f"\n{'The public state':26}{'statements':>11}{'bytes':>7}{'p50 ms':>9}{'CPU ms':>9}")
    spots, counts = itertools.cycle(crowd.SPOTS), set()
    for newcomers in (players[:2], players[2:]):
        for player in newcomers:
            put(player, dict.fromkeys(itertools.islice(spots, 4), crowd.CHIP))
        with CaptureQueriesContext(connection) as statements:
            answer = Client(SERVER_NAME="localhost").get(crowd.POLL)
        counts.add(count := len(statements))
        before, log = cpu_seconds(server), Log()
        asyncio.run(read_state(server.port, log))
        cpu = used_since(before, server) / READINGS
        print(
            f"{answer.json()['spin']['players']:>6} players{'':12}{count:11}"
            f"{len(answer.content):7}{percentile(log.waits[''], 50) * 1000:9.2f}{cpu * 1000:9.2f}"
        )
    return verdict(len(counts) == 1, "Its statements do not depend on the players")


async def read_state(port, log):
    with closing(Connection(port, log)) as feed:
        for _ in range(READINGS):
            await feed.ask("", "GET", crowd.POLL, headers=_NO_COPY)
    if log.failures:
        raise RuntimeError(log.failures)


def used_since(before, server):
    return sum(now - before.get(pid, 0) for pid, now in cpu_seconds(server).items())


def percentile(waits, share):
    return quantiles(waits, n=100, method="inclusive")[share - 1]


def verdict(is_met, text):
    print(f"{'Met   ' if is_met else 'MISSED'}  {text}", flush=True)
    return is_met
