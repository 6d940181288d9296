"""Many players on two servers, while the site's parts are killed. `make soak` runs it."""

import argparse
import secrets
import signal
import sys

from tests.simulation.run import simulate
from tests.support.services import HOW_TO_GET, find


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
    parser.add_argument("--database", choices=["postgres", "sqlite"], default="postgres")
    parser.add_argument("--cashier", choices=["bank", "play"], default="bank")
    parser.add_argument("--seconds", type=float, default=60, help="each fault comes at least once")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    parser.add_argument("--players", type=int, default=8, help="at once, each with three tabs")
    parser.add_argument("--pooler", action="store_true", help="reach PostgreSQL through PgBouncer")
    chosen = parser.parse_args()
    if chosen.players < 1:
        parser.error("--players must be 1 or more")
    if chosen.pooler and chosen.database != "postgres":
        parser.error("--pooler needs --database postgres")
    needed = {
        "Redis": True,
        "PostgreSQL": chosen.database == "postgres",
        "PgBouncer": chosen.pooler,
    }
    for program, is_needed in needed.items():
        if is_needed and not find(program):
            sys.exit(f"The simulation needs {program}: {HOW_TO_GET[program]}")
    signal.signal(signal.SIGTERM, signal.default_int_handler)

    print(f"{chosen.seconds:g} s on {chosen.database}, with --seed {chosen.seed}", flush=True)
    outcome = simulate(**vars(chosen))
    print(outcome.summary())
    sys.exit(1 if outcome.violations else 0)


if __name__ == "__main__":
    main()
