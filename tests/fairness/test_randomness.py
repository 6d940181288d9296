import random
import re

import pytest
from django.core.management import CommandError, call_command

from fairness.draw import draw
from fairness.randomness import chi_square_tail, examine, runs, serial_correlation
from tests.support.processes import fairwheel


def failed(numbers):
    return {each.test.split()[0] for each in examine(bytes(numbers)) if not each.passes}


@pytest.mark.parametrize(("critical", "tail"), [(50.998, 0.05), (58.619, 0.01), (67.985, 0.001)])
def test_the_chi_square_tail_matches_the_tables_for_36_degrees(critical, tail):
    assert chi_square_tail(critical) == pytest.approx(tail, rel=1e-3)


def test_runs_are_counted_about_the_median():
    # Ten on each side in four runs: 11 are expected, with a variance of 90/19.
    numbers = bytes([0] * 5 + [36] * 5 + [18] + [17] * 5 + [19] * 5)
    assert runs(numbers).statistic == pytest.approx((4 - 11) / (90 / 19) ** 0.5)


def test_a_strict_alternation_has_a_correlation_of_minus_one():
    assert serial_correlation(bytes([3, 30] * 500)).statistic == -1


def test_each_test_catches_the_flaw_that_it_is_for():
    chance = random.Random(1)
    fair = [chance.randrange(37) for _ in range(50_000)]
    sticky = [fair[i - 1] if i % 20 == 0 else number for i, number in enumerate(fair)]

    assert failed(fair) == set()
    assert failed(chance.randrange(256) % 37 for _ in fair) == {"Chi-square"}
    assert failed(sticky) == {"Runs", "Serial"}
    assert failed([7] * 1000) == {"Chi-square", "Runs", "Serial"}


def test_a_fair_source_fails_about_once_in_a_hundred():
    chance = random.Random(2)
    failures = sum(len(failed(chance.choices(range(37), k=1000))) for _ in range(1000))
    assert 14 <= failures <= 50  # 30 are expected


@pytest.mark.slow
def test_the_command_draws_through_the_real_code_and_shows_progress(tmp_path):
    nowhere = tmp_path / "data"

    run = fairwheel("rngtest", "--draws", 20_000, FAIRWHEEL_DATA_DIR=nowhere, DATABASE_URL=None)

    assert (run.returncode, nowhere.exists()) == (0, False)
    seed = re.search(r"Server seed  ([0-9a-f]{64})\n", run.stdout)[1]
    zeros = sum(draw(seed, "rngtest", nonce) == 0 for nonce in range(20_000))
    assert f"   0: {zeros} " in run.stdout
    assert "10,000 of 20,000 draws (50%)" in run.stderr


def test_a_failure_is_reported_and_not_tried_again(capsys):
    unlucky = next(
        seed
        for seed in map(str, range(1000))
        if failed(draw(seed, "rngtest", nonce) for nonce in range(1000)) == {"Chi-square"}
    )

    call_command("rngtest", draws=1000, server_seed=unlucky)

    printed = capsys.readouterr().out
    assert re.search(r"Chi-square .* FAIL", printed)
    assert "2 of 3 tests passed" in printed


def test_too_few_draws_are_refused():
    with pytest.raises(CommandError, match="1000 or more"):
        call_command("rngtest", draws=0)
