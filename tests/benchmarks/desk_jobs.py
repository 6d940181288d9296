"""The work behind the desk, in processor time and queries: idle sweeps, and the audit."""

import gc
import time
from functools import partial
from io import StringIO
from pathlib import Path
from statistics import median
from typing import NamedTuple

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from django.utils import timezone

from backoffice.audit import run_audit
from casino import cli, sweeps
from fairness import export
from responsible_gaming import reality_checks
from tests.support.players import deposit, dollars, make_player, rotate, spin
from tests.support.protection import set_limit

BETS = dict.fromkeys(("17", "17-20", "5", "dozen-2", "black"), 100)
ROUNDS_EACH = 22


class Cost(NamedTuple):
    seconds: float
    processor: float
    """Of this process, so without a PostgreSQL server's."""
    queries: int


def cost_of(work, times=3):
    """The median of so many runs."""
    costs = []

    def count(execute, *arguments):
        queries.append(1)
        return execute(*arguments)

    for _ in range(times):
        queries, started, used = [], time.perf_counter(), time.process_time()
        with connection.execute_wrapper(count):
            work()
        costs.append((time.perf_counter() - started, time.process_time() - used, len(queries)))
    return Cost(*map(median, zip(*costs, strict=True)))


def idle_sweeps():
    """By name. A first run catches up with the filling, and the night's audit is no idle work."""
    idle = {name: each for name, each in sweeps.declared().items() if name != "nightly_audit"}
    for sweep in idle.values():
        sweep.function()
    return {name: cost_of(sweep.function, times=5) for name, sweep in idle.items()}


def report_sweeps(by_players):
    for name in next(iter(by_players.values())):
        cells = (
            f"{costs[name].seconds * 1000:.1f} ms, {costs[name].queries} queries at {players:,}"
            for players, costs in by_players.items()
        )
        print(f"{f'Idle sweep: {name}':42} {'; '.join(cells)} players")


def measure_audit(rounds):
    """On an empty site, which it leaves empty. These rounds are really played, and signed."""
    gc.set_threshold(cli.GC_THRESHOLD)  # as in `fairwheel audit` and `fairwheel verify`
    with transaction.atomic():
        player, file = _player_with_limits(), Path(settings.DATA_DIR, "history.json")
        for total in (rounds // 2, rounds):
            _play(player, rounds // 2)
            _audit(f"one player, {total:,} rounds", total)
        file.write_text("".join(export.history(player)))
        verify = partial(call_command, "verify", file, stdout=StringIO(), stderr=StringIO())
        print(f"{'fairwheel verify, of that player':42} {_each(cost_of(verify), rounds)}")
        _compare("of a long history", verify)
        transaction.set_rollback(True)

    with transaction.atomic():
        half = max(1, rounds // ROUNDS_EACH // 2)
        for players in (half, 2 * half):
            for _ in range(half):
                _play(_player_with_limits(), ROUNDS_EACH)
            _audit(f"{players:,} players of {ROUNDS_EACH} rounds", players * ROUNDS_EACH)
        _compare("of short histories", verify, rounds / (players * ROUNDS_EACH))
        transaction.set_rollback(True)

    with transaction.atomic():
        player = _player_with_limits()
        for total in (rounds // 10, rounds):
            for _ in range(total - player.payments.count()):
                deposit(player, 100)
            _audit(f"one player, {total:,} deposits", total)
        transaction.set_rollback(True)


def _player_with_limits():
    player = make_player(funds=dollars(10_000))
    reality_checks.set_interval(player=player, minutes=120)
    for kind in ("deposit", "loss"):
        set_limit(player, kind, "month", dollars(1_000_000))
    return player


def _play(player, rounds):
    """The seed is revealed at the end, so that `verify` checks every draw, as the audit does."""
    for _ in range(rounds):
        spin(player, BETS)
    rotate(player, timezone.now().strftime("%H%M%S%f"))


def _audit(name, count):
    def audit():
        assert run_audit().faults == []

    if settings.ON_POSTGRES:  # autovacuum cannot see uncommitted rows, and would count none
        connection.cursor().execute("ANALYZE")
    cost = cost_of(audit)
    print(f"{f'Audit: {name}':42} {_each(cost, count)}, in {cost.queries} queries", flush=True)


def _each(cost, count):
    wall, own = (1000 * each / count for each in (cost.seconds, cost.processor))
    return f"{wall:.3f} ms each ({own:.3f} of processor time)"


def _compare(which, verify, scale=1):
    """They take turns, since the machine's speed drifts."""
    pairs = [(cost_of(run_audit, 1), cost_of(verify, 1)) for _ in range(15)]
    wall = scale * median(audit.seconds / other.seconds for audit, other in pairs)
    own = scale * median(audit.processor / other.processor for audit, other in pairs)
    name = f"Audit {which} ÷ verify"
    print(f"{name:42} {wall:.2f} for a round ({own:.2f} by processor time); the target is 2")
