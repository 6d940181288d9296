"""How long the desk's pages, an idle sweep and the audit take on a large site.

    python -m tests.benchmarks.desk [--players 10000] [--rounds 1000000] [--days 365]
                                    [--audited 3000]

`TEST_DATABASE=postgres` runs it on PostgreSQL. The pages come from a real server.
"""

import argparse
import logging
import os
import time
from contextlib import ExitStack
from datetime import timedelta
from statistics import median

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from fairness.models import Round
from tests.benchmarks import desk_jobs, large_site
from tests.support import services
from tests.support.clients import HttpApi
from tests.support.oversight import cap_everyone
from tests.support.pages import client_for
from tests.support.players import make_staff
from tests.support.server import Server

PAGES = [
    ("Front page", "/admin/", "Jobs", 1),
    ("Queue of cases", "/admin/responsible_gaming/case/", "3 deposits.", 1),
    ("File of a player with {rounds:,} rounds", "/admin/casino/player/{heavy.pk}/", "Timeline", 1),
    ("A day's reconciliation", "/admin/reconciliation/", "add up to the cent", 1),
    ("Search for a name", "/admin/casino/player/?q={heavy.last_name}", "{heavy.email}", 1),
    ("Register, by share used", "/admin/limits/", "Export CSV", 1),
    ("Register, due, by net result", "/admin/limits/?only=due&sort=net", "Export CSV", 1),
    ("Players with no limit", "/admin/limits/?no_limit=on", "Export CSV", 1),
    ("Review of a limit", "/admin/limits/{heavy.pk}/deposit/month/", "Save", 1),
    ("Overview of 30 days", "/admin/overview/", "Band of chance", 1),
    ("Overview of a year", "/admin/overview/?{year}", "Band of chance", 1),
    ("List of rounds", "/admin/fairness/round/", "Settled", 1),
    ("Regulator's page for 90 days", "/admin/regulator/?{days}", "by the audit of", 2),
    ("Its rows of rounds", "/admin/regulator/rows/?{days}&figure=rounds", "returned", 1),
]
"""Add a page here: its name, its path, words that prove that it worked, and its target in seconds.
`large_site.protect` is the place for any rows that it needs."""

CAPPED = [
    ("Register, with three caps for everyone", "/admin/limits/", "Export CSV", 1),
    ("The same, due, by net result", "/admin/limits/?only=due&sort=net", "Export CSV", 1),
]
"""Each cap for everyone gives each player a row."""

UNAUDITED = [("Regulator's page, before any audit", "/admin/regulator/?{days}", "No deposit or", 2)]


def measure_pages(pages, server, heavy):
    owner, today = make_staff(is_superuser=True), timezone.localdate()
    http, within = HttpApi(server, owner).http, client_for(owner)
    days, year = (f"start={today - timedelta(days=n - 1)}&end={today}" for n in (90, 365))
    for *words, target in pages:
        values = {"heavy": heavy, "rounds": heavy.rounds.count(), "days": days, "year": year}
        name, path, proof = (each.format(**values) for each in words)
        seconds = []
        for _ in range(6):
            started = time.perf_counter()
            assert proof in http.get(path).text, path
            seconds.append(time.perf_counter() - started)
        cost = desk_jobs.cost_of(lambda path=path: within.get(path))
        print(
            f"{name:42} first {seconds[0]:.2f} s, then {median(seconds[1:]):.2f} s "
            f"({cost.processor:.2f} of processor time, {cost.queries} queries); "
            f"the target is {target} s",
            flush=True,
        )


def measure_site(stack, players, rounds, days):
    size, tenth = {"players": players, "rounds": rounds, "days": days}, players // 10
    heavy = large_site.fill(range(tenth), **size)
    idle = {tenth: desk_jobs.idle_sweeps()}
    large_site.fill(range(tenth, players), **size)
    idle[players] = desk_jobs.idle_sweeps()
    print(f"{players:,} players, {Round.objects.count():,} rounds over {days} days")
    desk_jobs.report_sweeps(idle)
    server = stack.enter_context(Server("--no-jobs"))
    measure_pages(UNAUDITED, server, heavy)
    large_site.note_yesterdays_audit()
    measure_pages(PAGES, server, heavy)
    for kind, period, amount in [
        ("deposit", "month", 10**7),
        ("loss", "day", 10**7),
        ("time", "day", 900),
    ]:
        cap_everyone(kind, period, amount)
    measure_pages(CAPPED, server, heavy)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--players", type=int, default=10_000, help="10 or more; 0 for no pages")
    parser.add_argument("--rounds", type=int, default=1_000_000)
    parser.add_argument("--days", type=int, default=large_site.DAYS, help="that the rounds span")
    parser.add_argument("--audited", type=int, default=3000, help="rounds; 0 for no audit")
    chosen = parser.parse_args()
    with ExitStack() as stack:
        if settings.ON_POSTGRES:
            port = settings.DATABASES["default"]["PORT"]
            stack.enter_context(services.Postgres(port, durable=False))
            stack.callback(connection.close_pool)
        connection.creation.create_test_db(verbosity=0, serialize=False)
        call_command("migrate", verbosity=0)
        settings.ALLOWED_HOSTS.append("testserver")
        logging.disable(logging.INFO)
        print(connection.display_name)
        if chosen.audited:
            desk_jobs.measure_audit(chosen.audited)
        if chosen.players:
            measure_site(stack, chosen.players, chosen.rounds, chosen.days)
        connection.close()


if __name__ == "__main__":
    main()
