"""A crowd at one shared table, through the real server on PostgreSQL: `make bench-shared`."""

import argparse
import os
import sys
import tempfile

import django

from tests.support.processes import clean_environment
from tests.support.services import HOW_TO_GET, Postgres, find


def at_least(least):
    def number(typed):
        if int(typed) < least:
            raise argparse.ArgumentTypeError(f"give {least} or more")
        return int(typed)

    return number


def options():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=at_least(2), default=200)
    parser.add_argument("--spins", type=at_least(1), default=3)
    parser.add_argument("--betting-seconds", type=at_least(5), default=20)
    parser.add_argument("--workers", type=at_least(1), default=2)
    parser.add_argument("--seed", type=int, default=1, help="of when and what the players bet")
    return parser.parse_args()


def main():
    chosen = options()
    if not find("PostgreSQL"):
        sys.exit(f"This needs PostgreSQL: {HOW_TO_GET['PostgreSQL']}")
    with tempfile.TemporaryDirectory() as folder, Postgres() as postgres:
        environment = clean_environment() | {
            "FAIRWHEEL_DATA_DIR": folder,
            "FAIRWHEEL_LOG_LEVEL": "warning",
            "DATABASE_URL": postgres.new_database(),
            "DJANGO_SETTINGS_MODULE": "casino.settings",
        }
        os.environ.clear()
        os.environ.update(environment)
        django.setup()
        from tests.benchmarks.shared_table.measurements import report

        sys.exit(0 if report(chosen) else 1)


if __name__ == "__main__":
    main()
