"""Exports that hold shared rounds, in today's verifier and in the released one."""

import json
import subprocess
import sys
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command

from fairness import export, seeds
from fairness.verifier.reading import Unreadable, read_history
from responsible_gaming.records import own_data
from roulette.verifier.history import check_history
from tests.fairness.histories import Forgery, exported, play_honestly
from tests.shared.histories import LIES, play_shared, restate
from tests.support.shared import put

RELEASED_VERIFIER = Path(__file__).parents[1] / "released" / "6b81c48" / "verifier.zip"
"""`git archive` of that commit's verifier and rules, so that a shallow clone has them too."""

CHECK = """
import sys
sys.path.insert(0, sys.argv[1])
from fairness.verifier import reading
from roulette.verifier.history import check_history
assert "verifier.zip" in reading.__file__
report = check_history(reading.read_history(sys.stdin.buffer.read()))
print(report.verified, report.faults)
"""


def by_the_released_verifier(history):
    command = [sys.executable, "-c", CHECK, RELEASED_VERIFIER]
    return subprocess.run(command, input=json.dumps(history), capture_output=True, text=True)


def check(history):
    return check_history(read_history(json.dumps(history).encode()))


@pytest.fixture
def sharer(db, clock):
    return play_shared(clock)


def test_a_sound_history_lists_its_dropped_slips_with_what_they_would_have_paid(sharer, tmp_path):
    history = exported(sharer)
    (tmp_path / "history.json").write_text(json.dumps(history))
    call_command("verify", tmp_path / "history.json", stdout=(out := StringIO()))

    assert (history["version"], len(history["chains"])) == (2, 1)
    assert {json.loads(each["payload"])["version"] for each in history["receipts"]} == {1}
    for words in (
        "Sound: no fault found.",
        "Rounds verified: 4",
        "Slips dropped at shared tables: 2",
        "A slip of 37.00 was dropped (insufficient funds). On ",
        "it would have returned 36.00.",
        "A slip of 1.00 was dropped (seeds retired). Its seed was never revealed.",
    ):
        assert words in out.getvalue()


def test_each_lie_is_the_first_fault_and_names_its_receipt(sharer):
    history = exported(sharer)
    for name, (type, change, kind) in LIES.items():
        forgery = Forgery(history)
        payload = forgery.of_type(type)[0]
        payload.update(change) if isinstance(change, dict) else change(payload)

        first = check(forgery.signed()).faults[0]
        position = forgery.payloads.index(payload) + 1
        assert (name, first.kind, first.place.position) == (name, kind, position)


def test_a_chain_counts_only_as_the_site_signed_it(sharer):
    for change in (
        lambda history: history["chains"].clear(),
        lambda history: history.update(version=1),
        lambda history: history["chains"][0].update(announcement="A block"),
        lambda history: history["chains"][0]["statement"].update(signature="A" * 86 + "=="),
        lambda history: restate(history["chains"][0], anchor="0" * 64),
        lambda history: restate(history["chains"][0], type="acknowledgement"),
    ):
        change(history := exported(sharer))
        report = check(history)
        assert ({fault.kind for fault in report.faults}, report.verified) == ({"anchor"}, 2)
    for damaged in (None, [3], [{}]):
        with pytest.raises(Unreadable, match="chains"):
            check(exported(sharer) | {"chains": damaged})


def test_an_excerpt_has_the_chains_only_if_it_holds_a_shared_receipt(sharer):
    pairs = sharer.seed_pairs.earliest("pk"), seeds.active_pair(sharer)
    whole, latest = (json.loads("".join(export.excerpt(pair))) for pair in pairs)

    assert (whole["version"], whole["chains"]) == (2, exported(sharer)["chains"])
    assert (latest["version"], "chains" in latest) == (1, False)


@pytest.mark.once
def test_the_released_verifier_accepts_a_history_with_no_shared_round(db):
    player, _ = play_honestly()
    put(player, {17: 100})  # a slip that still waits is no part of the history

    done = by_the_released_verifier(exported(player))
    assert done.stdout == "10 []\n", done.stderr


@pytest.mark.once
def test_the_released_verifier_asks_for_an_update_and_cries_no_fault(sharer):
    done = by_the_released_verifier(exported(sharer))
    assert done.stderr.endswith("later than version 1: update Fairwheel.\n")


def test_the_players_own_data_lists_their_slips(sharer):
    rows = "".join(dict(own_data(sharer))["slips.csv"]).splitlines()

    assert len(rows) == 5
    assert "salon,4,1,1.00,1.00 on 17,dropped,seeds_retired" in rows[-1]
