"""Time `fairwheel import-statement` on a day of deposits, while players spin on a real server.

    python -m tests.benchmarks.statement [--lines 10000] [--players 20] [--every 1]

`TEST_DATABASE=postgres` runs it on PostgreSQL. Every line is credited, which is the most work that
a line can be. The 20 spins a second are those of 300 people, who spin every 15 seconds.
`--every 0` has each spin again as soon as they are answered. Any refusal is an error.
"""

import argparse
import json
import os
import subprocess
import time
from contextlib import ExitStack
from datetime import timedelta
from functools import partial
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.conf import settings
from django.db import connection
from django.utils import timezone

from tests.benchmarks.spins.load import Call, measure
from tests.support import services
from tests.support.clients import cookies_for
from tests.support.players import deposit, dollars, make_player
from tests.support.processes import FAIRWHEEL, site_environment
from tests.support.server import Server
from tests.support.statements import camt, entry_for
from wallet.models import Payment
from wallet.payments import new_reference
from wallet.pending import confirm_deposit

DEPOSITS_EACH = 20
WINDOW = 3
SPIN = Call(
    "/api/v1/tables/european/spins/", json.dumps({"bets": [{"spot": "red", "stake": 100}]}).encode()
)


def pending_deposits(count):
    players = [make_player() for _ in range(max(1, count // DEPOSITS_EACH))]
    now = timezone.now()
    return Payment.objects.bulk_create(
        Payment(
            player=players[number % len(players)],
            kind="deposit",
            amount=dollars(10 + number % 90),
            reference=new_reference(),
            key=str(number),
            created_at=now,
            lapses_at=now + timedelta(days=7),
        )
        for number in range(count)
    )


def spinner():
    player = make_player()
    confirm_deposit(deposit(player, dollars(10_000)), received=dollars(10_000))
    return cookies_for(player)


def timed_import(file, spin):
    began, windows = time.time(), []
    with (
        (report := file.with_suffix(".txt")).open("w") as printed,
        subprocess.Popen(
            [*FAIRWHEEL, "import-statement", file], env=site_environment(), stdout=printed
        ) as process,
    ):
        while process.poll() is None:
            windows.append(spin())
    seconds = report.stat().st_mtime - began  # the last window outlasts the import
    print(f"{seconds:.1f} s: {report.read_text().splitlines()[-1]}")
    print(
        f"  meanwhile {sum(each.count for each in windows):,} spins; in the worst {WINDOW} s, "
        f"{min(each.per_second for each in windows):.0f} a second "
        f"and p99 {max(each.p99 for each in windows):.0f} ms",
        flush=True,
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--lines", type=int, default=10_000)
    parser.add_argument("--players", type=int, default=20, help="who spin meanwhile")
    parser.add_argument("--every", type=float, default=1, help="seconds between a player's spins")
    chosen = parser.parse_args()
    settings.CASHIER = os.environ["FAIRWHEEL_CASHIER"] = "bank"

    with ExitStack() as running:
        if settings.ON_POSTGRES:
            running.enter_context(services.Postgres(connection.settings_dict["PORT"]))
            running.callback(connection.close_pool)
            connection.creation.create_test_db(verbosity=0, serialize=False)
        server = running.enter_context(Server("--no-jobs", "--workers", "1"))
        file = Path(settings.DATA_DIR, "statement.xml")
        file.write_bytes(camt(*map(entry_for, pending_deposits(chosen.lines)), opening=0))
        spinners = [spinner() for _ in range(chosen.players)]
        spin = partial(measure, server.port, spinners, SPIN, seconds=WINDOW, every=chosen.every)
        spin()  # the worker loads its code
        alone = spin()
        print(
            f"On {connection.vendor}, {os.cpu_count()} cores, {chosen.lines:,} lines. With no "
            f"import, {alone.per_second:.0f} spins a second and p99 {alone.p99:.0f} ms."
        )
        for title in ("The import", "The same file again"):
            print(title, end=" took ", flush=True)
            timed_import(file, spin)


if __name__ == "__main__":
    main()
