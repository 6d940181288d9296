import copy
import sys
from datetime import UTC, datetime, timedelta

import pytest
from django.conf import settings

from tests.conftest import require
from tests.simulation import checks
from tests.simulation.network import Answer, Request
from tests.simulation.run import simulate

DATABASE = "postgres" if settings.ON_POSTGRES else "sqlite"


@pytest.mark.database
@pytest.mark.once  # `make soak` has it on PostgreSQL
def test_nothing_is_lost_doubled_or_passed_while_every_part_is_killed():
    for program in ["Redis", "PostgreSQL"] if settings.ON_POSTGRES else ["Redis"]:
        require(program)

    outcome = simulate(database=DATABASE, seconds=0, seed=1, players=4)

    assert outcome.violations == [], outcome.summary()
    assert len(outcome.faults) == (7 if settings.ON_POSTGRES else 5)
    assert outcome.answers.keys() >= {"spin", "deposit", "withdrawal", "rotation", "limit", "break"}
    assert outcome.answers.keys() & {"deposit_limit", "loss_limit", "wager_limit"}
    assert all(outcome.mishaps[each] for each in ("doubled", "answer dropped", "server down"))
    assert outcome.mishaps["busy"] or not settings.ON_POSTGRES
    assert outcome.slips["played"]
    for spoil, complaint in SPOILED:
        assert complaint in " ".join(violations_after(spoil, outcome))


@pytest.mark.soak
def test_the_simulation_catches_a_site_without_its_lock():
    require("Redis")
    require("PostgreSQL")
    unlocked = [sys.executable, "-m", "tests.simulation.unlocked"]

    outcome = simulate(
        database="postgres", seconds=0, seed=1, players=4, with_faults=False, program=unlocked
    )

    assert outcome.violations, outcome.summary()
    assert any("unique constraint" in violation for violation in outcome.violations)


@pytest.mark.soak
@pytest.mark.database
def test_each_transfer_is_credited_or_paid_once_while_imports_and_batches_are_killed():
    for program in ["Redis", "PostgreSQL"] if settings.ON_POSTGRES else ["Redis"]:
        require(program)

    outcome = simulate(database=DATABASE, seconds=0, seed=1, players=4, cashier="bank")

    assert outcome.violations == [], outcome.summary()
    assert outcome.bank.keys() >= {"credited", "imports killed", "batches", "paid"}, (
        outcome.summary()
    )


@pytest.mark.parametrize(("recent", "violations"), [(4, 1), (5, 0)])
def test_a_right_password_may_be_throttled_only_after_five_recent_others(recent, violations):
    now = datetime.now(UTC)
    old, later = now - timedelta(minutes=7), now + timedelta(seconds=1)
    others = Request("account", "PUT", "", sent_at=[old, *[now] * recent, later])
    refusal = Answer(429, {"code": "throttled"}, now)
    refused = Request("account", "PUT", "", sent_at=[now], answers=[refusal])

    assert len([*checks.answers([others, refused], records=None)]) == violations


def violations_after(spoil, outcome):
    for player in outcome.players:
        records = copy.deepcopy(outcome.records[player.email])
        if records.rounds:
            spoil(records)
            yield from checks.violations(player.requests, records)


def changing(kind="rounds", **changes):
    def spoil(records):
        for record in getattr(records, kind):
            for name, change in changes.items():
                setattr(record, name, change(getattr(record, name)))

    return spoil


# Each check must be able to fail: these spoil a sound run's records, and say what should be found.
SPOILED = [
    (lambda records: records.rounds.clear(), "acknowledged, and is lost"),
    (lambda records: records.payments.extend(records.payments[:]), "carried out 2 times"),
    (lambda records: records.seeds.clear(), "stayed in play"),
    (lambda records: records.transfers.clear(), "the balance is 0"),
    (lambda records: records.rounds.extend(records.rounds[:]), "was played 2 times"),
    (lambda records: records.slips.clear(), "has no slip"),
    (changing("slips", version=lambda version: version - 1), "older than one that was"),
    (changing("slips", bets=lambda _: []), "other bets than were sent"),
    (changing("slips", server_seed=lambda _: "0" * 64), "not its spin's"),
    (changing(key=str.upper), "never asked for"),
    (changing(returned=lambda cents: cents + 1), "stored otherwise"),
    (changing(nonce=lambda nonce: nonce + 1), "a gap or a repeat"),
    (changing(number=lambda number: (number + 1) % 37), "its seeds do not give"),
    (changing(staked=lambda cents: cents * 1000), "passed the"),
    (changing(at=lambda at: at + timedelta(hours=1)), "during a break"),
    (changing(at=lambda at: at + timedelta(minutes=10)), "is dated ahead"),
]
