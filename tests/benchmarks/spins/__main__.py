"""Spins per second through the real server, against the floor. `make bench` runs it."""

import argparse
import multiprocessing
import os
import sys
import tempfile
from contextlib import ExitStack

import django

from tests.support.processes import clean_environment
from tests.support.services import HOW_TO_GET, Postgres, find

SETTINGS = "tests.benchmarks.spins.floor.settings"


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--database", choices=["postgres", "sqlite"], help="default: both")
    parser.add_argument("--players", type=int, default=16, help="all spinning at once")
    parser.add_argument("--workers", type=int, default=2)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=3, help="of each call in each run")
    parser.add_argument("--history", type=int, default=100_000, help="0 leaves this part out")
    parser.add_argument("--memory-spins", type=int, default=50_000, help="0 leaves this part out")
    return parser.parse_args()


def run_on(database, chosen):
    with ExitStack() as stack:
        environment = clean_environment() | {
            "FAIRWHEEL_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory()),
            "FAIRWHEEL_RATE_LIMITS": "off",
            "FAIRWHEEL_LOG_LEVEL": "warning",
            "DJANGO_SETTINGS_MODULE": SETTINGS,
        }
        if database == "postgres":
            environment["DATABASE_URL"] = stack.enter_context(Postgres()).new_database()
        os.environ.clear()
        os.environ.update(environment)
        django.setup()
        from tests.benchmarks.spins.measurements import report

        report(database, chosen, settings_module=SETTINGS)


def main():
    chosen = options()
    for database in [chosen.database] if chosen.database else ["sqlite", "postgres"]:
        if database == "postgres" and not find("PostgreSQL"):
            print(f"Left out PostgreSQL: {HOW_TO_GET['PostgreSQL']}")
            continue
        # Django takes its settings once, so each database gets a process.
        process = multiprocessing.get_context("fork").Process(
            target=run_on, args=(database, chosen)
        )
        process.start()
        process.join()
        if process.exitcode:
            sys.exit(process.exitcode)


if __name__ == "__main__":
    main()
