import hashlib
import json
from base64 import b64decode, b64encode

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from django.core.management import call_command
from hypothesis import given, settings
from hypothesis import strategies as st

from fairness.verifier.reading import read_history
from roulette.verifier.history import check_history
from tests.fairness.histories import CHEATS, RESAVINGS, TAMPERINGS, UNREADABLE, Forgery
from tests.support.processes import fairwheel

pytestmark = [pytest.mark.django_db, pytest.mark.once]


@pytest.fixture
def verify(tmp_path, capsys):
    """Run the command on a history or on bytes, for its status and its lines."""

    def verify(content, *options):
        file = tmp_path / "history.json"
        file.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
        status = 0
        try:
            call_command("verify", file, *options)
        except SystemExit as exit:
            status = exit.code
        printed = capsys.readouterr()
        return status, (printed.err if status == 2 else printed.out).splitlines()

    return verify


def report_on(history):
    return check_history(read_history(json.dumps(history).encode()))


@pytest.mark.slow
def test_an_honest_history_passes_with_no_database_or_data_folder(history, ids, tmp_path):
    file, nowhere = tmp_path / "history.json", tmp_path / "data"
    file.write_text(json.dumps(history))

    run = fairwheel("verify", file, FAIRWHEEL_DATA_DIR=nowhere, DATABASE_URL=None)

    assert (run.returncode, run.stderr, nowhere.exists()) == (0, "", False)
    fingerprint = hashlib.sha256(b64decode(history["keys"][0]["public_key"])).hexdigest()
    for words in (
        "Rounds: 11\n",
        "Rounds verified: 10\n",
        "still secret: 1 ",
        f"(void of round {ids['voided']})",
        "32.00 was taken back",
        "7.00 was refunded (table retired)",
        "The site replaced both server seeds",
        fingerprint,
    ):
        assert words in run.stdout


def test_signing_anew_changes_nothing_by_itself(site, history):
    assert site.signed() == history


@pytest.mark.parametrize("cheat", CHEATS, ids=str)
def test_a_cheating_site_is_caught_despite_valid_signatures(cheat, site, ids, verify):
    cheat.change(site)
    forged = site.signed()

    faults = report_on(forged).faults
    status, lines = verify(forged)

    assert not {"signature", "chain", "head"} & {fault.kind for fault in faults}
    assert (faults[0].kind, faults[0].place.round) == (cheat.kind, ids.get(cheat.round))
    assert (status, lines[0]) == (1, f"FAULTY. {faults[0]}")
    assert cheat.words in lines[0]


def test_rounds_on_a_false_seed_are_named_and_not_called_verified(site, ids):
    site.of_type("rotation")[-1]["revealed_server_seed"] = "0" * 64

    report = report_on(site.signed())

    assert ids["first"] in report.faults[0].message
    assert (report.verified, report.secret) == (7, 1)


@pytest.mark.parametrize("name", TAMPERINGS)
def test_a_file_that_was_tampered_with_is_caught(name, history, verify):
    change, place, words = TAMPERINGS[name]
    change(history)

    status, lines = verify(history)

    assert status == 1
    assert lines[0].startswith(f"FAULTY. {place}")
    assert words in lines[0]


def test_a_pinned_key_catches_a_history_signed_with_another(history, verify):
    real = history["keys"][0]["public_key"]
    assert verify(history, f"--key= {real} ")[0] == 0
    other = Ed25519PrivateKey.generate()
    history["keys"][0]["public_key"] = b64encode(other.public_key().public_bytes_raw()).decode()
    for receipt in [*history["receipts"], history["head"]]:
        receipt["signature"] = b64encode(other.sign(receipt["payload"].encode())).decode()

    assert verify(history)[0] == 0
    assert verify(history, f"--key={real}")[0] == 1
    assert verify(history, "--key=é")[0] == verify(history, "--key=")[0] == 2


@pytest.mark.parametrize("name", RESAVINGS)
def test_a_resaved_export_verifies_alike(name, history, verify):
    assert verify(RESAVINGS[name](history)) == (0, verify(history)[1])


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_gets_one_line_and_status_2(name, verify):
    content, words = UNREADABLE[name]

    status, lines = verify(content)

    assert (status, len(lines)) == (2, 1)
    assert words in lines[0]


@pytest.mark.slow
def test_a_missing_file_gets_one_line_and_status_2(tmp_path):
    run = fairwheel("verify", tmp_path / "absent.json")

    assert (run.returncode, run.stdout) == (2, "")
    assert run.stderr == f"Cannot read {tmp_path}/absent.json: No such file or directory.\n"


def test_a_file_cannot_write_its_own_verdict_on_the_terminal(site, verify):
    site.round("first").update(id="\x1b[2J\nSound: no fault found.", nonce=9)

    status, lines = verify(site.signed())

    assert status == 1
    assert r"\x1b[2J\nSound" in lines[0]
    assert "Sound: no fault found." not in lines


def _slots(value):
    """Every (container, key) in a payload."""
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _slots(value[key])


@settings(max_examples=150)
@given(data=st.data())
@pytest.mark.slow
def test_no_signed_nonsense_makes_the_check_crash(data, history):
    site = Forgery(history)
    slots = [slot for payload in site.payloads[1:] for slot in _slots(payload)]
    container, key = data.draw(st.sampled_from(slots))
    oddities = [None, True, -1, 1, 0.5, 10**30, "", "\ud800", "red", "void", [], [{}], {}]
    container[key] = data.draw(st.sampled_from(oddities))

    report = report_on(site.signed())

    assert report.receipts == len(history["receipts"])
    assert report.verified + report.secret <= report.rounds <= 11
