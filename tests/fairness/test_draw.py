import json

import pytest

from fairness.draw import commitment, draw, draw_float
from tests.support.clients import Api, refusal
from tests.support.processes import ROOT

VECTORS = ROOT.parent / "shared" / "data" / "draw-vectors.json"
ZEROS = "0" * 64


@pytest.mark.skipif(not VECTORS.exists(), reason="needs the published draws in ../shared/data")
def test_all_61_published_draws_match():
    published = json.loads(VECTORS.read_text())
    for each in published:
        seeds = each["server_seed"], each["client_seed"]
        nonces = range(each["first_nonce"], each["first_nonce"] + len(each["numbers"]))
        assert [draw(*seeds, nonce) for nonce in nonces] == each["numbers"]
        if "floats" in each:
            assert [f"{draw_float(*seeds, nonce):.6f}" for nonce in nonces] == each["floats"]
        if "server_seed_hash" in each:
            assert commitment(each["server_seed"]) == each["server_seed_hash"]
    assert sum(len(each["numbers"]) for each in published) == 61


def test_anyone_can_have_a_draw_worked_out(db):
    answer = Api().post("verify/", {"server_seed": f" {ZEROS}\n", "client_seed": "a", "nonce": 0})

    assert answer.json() == {
        "server_seed_hash": "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55",
        "hash_matches": None,
        "float": pytest.approx(0.434975, abs=1e-6),
        "number": 16,
    }


@pytest.mark.parametrize(
    ("claimed", "matches"), [(commitment(ZEROS).upper(), True), (ZEROS, False)]
)
def test_a_hash_is_compared_in_any_case(db, claimed, matches):
    body = {"server_seed": ZEROS, "client_seed": "a", "nonce": 0, "server_seed_hash": claimed}
    assert Api().post("verify/", body).json()["hash_matches"] is matches


@pytest.mark.parametrize(
    "wrong",
    [
        {"nonce": -1},
        {"nonce": "1"},
        {"server_seed": "s" * 257},
        {"client_seed": "\ud800"},
        {"client_seed": 5},
    ],
    ids=ascii,
)
def test_a_draw_that_cannot_be_worked_out_is_refused(db, wrong):
    body = {"server_seed": "s" * 256, "client_seed": "é", "nonce": 0}
    assert Api().post("verify/", body).status_code == 200
    assert refusal(Api().post("verify/", body | wrong)) == (400, "invalid")
