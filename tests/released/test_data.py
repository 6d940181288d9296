"""What a released version stored opens whole. `make.py` says what is in it."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.processes import fairwheel, site_environment

RELEASED = Path(__file__).parent / "6b81c48"


def reopened(*command, **site):
    done = subprocess.run(
        [sys.executable, "-m", "tests.released.reopen", *map(str, command)],
        env=site_environment(FAIRWHEEL_CASHIER="bank", **site),
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    assert done.stderr.count("No faults.") == 2
    return json.loads(done.stdout)


def lost(old, new, place=""):
    """The places at which `new` lacks a value of `old`. It may have more keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        pairs = [(key, value, new.get(key, ...)) for key, value in old.items()]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        pairs = zip(["[]"] * len(old), old, new, strict=True)
    else:
        return set() if old == new else {place}
    return {each for key, was, now in pairs for each in lost(was, now, f"{place} {key}".strip())}


def differences(found):
    old, new = json.loads((RELEASED / "answers.json").read_text()), found["answers"]
    for name, columns in old.pop("columns").items():
        assert new["columns"][name][: len(columns)] == columns
    assert found["tables"] == ["european", "low-stakes", "french", "partage"]  # and no salon
    assert found["gained"] == 400 + 3_000
    return {place for player in old for place in lost(old[player], new[player])}


def test_the_released_data_has_what_these_tests_rest_on():
    answers = json.loads((RELEASED / "answers.json").read_text())
    anna, clara = answers["anna@example.com"], answers["clara@example.com"]

    assert len(anna["tables/french/"]["prisoners"]) == 1
    assert any(limit["pending"] for limit in anna["limits/"]["results"])
    assert any(round["void"] for round in anna["rounds/"]["results"])
    assert anna["wallet/payments/"]["results"][0]["status"] == "pending"
    assert "self-exclusion has begun" in json.dumps(clara["notices/"])


def test_a_released_sqlite_database_is_upgraded_with_nothing_lost(tmp_path):
    for name in ("db.sqlite3", "keys.json"):
        shutil.copy(RELEASED / name, tmp_path)

    found = reopened("migrate", FAIRWHEEL_DATA_DIR=tmp_path, DATABASE_URL=None)

    assert differences(found) == set()


def test_a_released_backup_is_restored_with_nothing_lost(new_site):
    """A restore loads the rows into the released tables and then migrates, as an upgrade does."""
    found = reopened("restore", RELEASED / "backup.zip", **new_site)

    assert differences(found) == {  # it pauses the tables and retires the seeds
        "tables/ results [] status",
        "tables/french/ status",
        "rounds/ results [] server_seed",
        "seeds/revealed/ results",
    }


@pytest.mark.parametrize(("number", "status"), [(17, 0), (18, 1)])
def test_a_released_export_is_still_verified(tmp_path, number, status):
    text = (RELEASED / "export.json").read_text()
    assert r"\"number\":17" in text
    (tmp_path / "export.json").write_text(text.replace(r"\"number\":17", rf"\"number\":{number}"))

    assert fairwheel("verify", tmp_path / "export.json").returncode == status
