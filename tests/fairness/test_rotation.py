import base64
import hashlib
import json
import re

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey

from fairness import seeds, signing
from tests.support.clients import refusal


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def rotate(api, client_seed="mine", seen=None):
    seen = seen or api.get("seeds/").json()["next_server_seed_hash"]
    return api.post("seeds/rotate/", {"client_seed": client_seed, "next_server_seed_hash": seen})


def test_rotation_reveals_what_was_committed_to_and_activates_what_was_promised(api):
    before = api.get("seeds/").json()
    api.spin({"red": 100})
    api.spin({"red": 100}, "french")

    answer = rotate(api, '  <b>my:seed"  ').json()

    revealed, active = answer["revealed"], answer["active"]
    assert (before["client_seed_by"], before["nonce"]) == ("site", 0)
    assert re.fullmatch("[0-9a-f]{64}", revealed["server_seed"])
    assert sha256(revealed["server_seed"]) == before["server_seed_hash"]
    assert (revealed["client_seed"], revealed["rounds"]) == (before["client_seed"], 2)
    assert active["server_seed_hash"] == before["next_server_seed_hash"]
    assert active["next_server_seed_hash"] not in before.values()
    assert (active["client_seed"], active["client_seed_by"]) == ('<b>my:seed"', "player")
    assert active["nonce"] == 0
    assert api.get("seeds/").json() == active
    assert api.get("seeds/revealed/").json()["results"] == [revealed]


def test_a_rotation_that_names_an_old_next_hash_changes_nothing(api):
    seen = api.get("seeds/").json()["next_server_seed_hash"]
    active = rotate(api, seen=f" {seen.upper()} ").json()["active"]

    assert refusal(rotate(api, "again", seen)) == (422, "seeds_changed")
    assert api.get("seeds/").json() == active


@pytest.mark.parametrize(
    "seed", ["", "   ", "x" * 65, "sjö", "a\0b", "a\nb", "🎲", 7, None], ids=ascii
)
def test_a_client_seed_that_verifiers_could_disagree_about_is_refused(api, seed):
    answer = rotate(api, seed)
    assert (refusal(answer), answer.json()["field"]) == ((400, "invalid"), "client_seed")
    assert api.get("seeds/revealed/").json()["results"] == []


def test_retiring_replaces_the_next_seed_too(api, funded):
    before = api.get("seeds/").json()

    seeds.retire(funded)

    after = api.get("seeds/").json()
    assert {after["server_seed_hash"], after["next_server_seed_hash"]}.isdisjoint(
        {before["server_seed_hash"], before["next_server_seed_hash"]}
    )


def test_receipts_are_signed_and_chained(api, funded):
    receipts = [
        api.get("seeds/").json()["receipt"],
        api.spin({"red": 100}).json()["receipt"],
        rotate(api).json()["receipt"],
    ]
    [key] = signing.public_keys()
    public = Ed25519PublicKey.from_public_bytes(base64.b64decode(key["public_key"]))

    previous = None
    for receipt, type in zip(receipts, ["rotation", "round", "rotation"], strict=True):
        public.verify(base64.b64decode(receipt["signature"]), receipt["payload"].encode())
        said = json.loads(receipt["payload"])
        assert (said["version"], said["type"], said["previous"]) == (1, type, previous)
        assert (said["player"], receipt["key_id"]) == (str(funded.public_id), key["id"])
        previous = sha256(receipt["payload"])
