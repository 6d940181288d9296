import base64
import hashlib
import json
from datetime import datetime, timedelta

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.refusals import Forbidden
from fairness.draw import draw
from fairness.models import Slip
from responsible_gaming.models import Attempt
from roulette.models import Table
from roulette.shared.placing import slip_offered
from tests.support.clients import Api, refusal
from tests.support.players import balance, dollars, make_player, make_staff
from tests.support.protection import refused, set_limit, time_out
from tests.support.shared import add_shared_table, close, next_spin, put, seed_for, slip_body

SALON, SLIP = "shared-tables/salon/", "shared-tables/salon/slip/"


def state(api=None):
    return (api or Api()).get(SALON).json()


def send(api, bets, version=1, **more):
    return api.put(SLIP, slip_body(bets, state()["spin"]["server_seed_hash"], version, **more))


def signed(statement):
    (key,) = Api().client.get("/.well-known/fairwheel-keys.json").json()["keys"]
    Ed25519PublicKey.from_public_bytes(base64.b64decode(key["public_key"])).verify(
        base64.b64decode(statement["signature"]), statement["payload"].encode()
    )
    return json.loads(statement["payload"])


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_new_site_has_the_salon_with_the_european_limits(visitor):
    (salon,) = visitor.get("shared-tables/").json()["results"]
    private = {each["slug"]: each for each in visitor.get("tables/").json()["results"]}

    assert salon == private["european"] | {"slug": "salon", "name": "Salon", "betting_seconds": 20}
    assert "salon" not in private
    spots = [visitor.get(f"tables/{slug}/").json()["spots"] for slug in ("salon", "european")]
    assert spots[0] == spots[1]
    quote = visitor.post("tables/salon/quote/", {"bets": [{"spot": "17", "stake": 100}]})
    assert quote.json()["returns"][17] == 3600


def test_each_kind_of_table_refuses_the_other_kinds_calls(api):
    assert refusal(api.spin({17: 100}, "salon")) == (422, "shared_table")
    for path in ("", "spins/", "slip/"):
        assert refusal(api.get(f"shared-tables/european/{path}")) == (404, "not_found")
    answer = api.put("shared-tables/european/slip/", slip_body({17: 100}, "a"))
    assert refusal(answer) == (404, "not_found")


def test_an_unlisted_table_is_in_no_list_and_still_has_its_state(visitor):
    add_shared_table("back-room", is_listed=False)

    assert [each["slug"] for each in visitor.get("shared-tables/").json()["results"]] == ["salon"]
    assert b"back-room" not in visitor.client.get("/").content
    assert visitor.get("shared-tables/back-room/").status_code == 200


def test_the_wheel_waits_with_both_anchors_signed_and_no_client_seed(visitor, clock):
    clock.wait(hours=1)
    answer = visitor.get(SALON)
    now = answer.json()

    assert (list(now), now["last"]) == (["now", "chain", "next_chain", "spin", "last"], None)
    assert now["spin"] | {"opens_at": None} == {
        "nonce": 0,
        "server_seed_hash": now["chain"]["anchor"],
        "opens_at": None,
        "closes_at": None,
        "players": 0,
        "stakes": {},
    }
    for chain in (now["chain"], now["next_chain"]):
        said = signed(chain.pop("statement"))
        assert (said["anchor"], said["announcement"]) == (chain.pop("anchor"), None)
        assert chain == {"announcement": None, "client_seed": None, "client_seed_by": None}
    assert not answer.cookies
    assert "s-maxage=1" in answer["Cache-Control"]


def test_one_ball_settles_everyones_slips(api, funded, clock):
    other, seed = make_player(funds=dollars(50)), seed_for(17)
    slip = send(api, {17: 100, "red": 500}, client_seed=seed).json()
    closes_at = clock.now + timedelta(seconds=20)
    clock.wait(seconds=5)
    send(Api(other), {"red": 200}, client_seed="f" * 16)
    before = state()

    assert datetime.fromisoformat(slip["closes_at"]) == closes_at
    assert before["spin"]["closes_at"] == slip["closes_at"]
    assert (before["spin"]["players"], before["spin"]["stakes"]) == (2, {"17": 100, "red": 700})
    assert (before["chain"]["client_seed"], before["chain"]["client_seed_by"]) == (seed, "player")
    assert balance(funded) == dollars(1000)
    assert api.get(SLIP).json() == {"slip": slip, "round": None}
    said = signed(slip["acknowledgement"])
    assert datetime.fromisoformat(said.pop("closes_at")) == closes_at
    assert said | {"at": None} == {
        "version": 1,
        "type": "acknowledgement",
        "player": str(funded.public_id),
        "at": None,
        "table": "salon",
        "anchor": before["chain"]["anchor"],
        "nonce": 0,
        "server_seed_hash": before["spin"]["server_seed_hash"],
        "client_seed": seed,
        "slip_version": 1,
        "bets": slip["bets"],
    }

    clock.wait(seconds=16)
    after, mine = state(), api.get(SLIP).json()
    last, round = after["last"], mine["round"]
    assert last["number"] == draw(last["server_seed"], seed, 0) == 17
    assert sha256(last["server_seed"]) == last["server_seed_hash"] == last["anchor"]
    assert (after["spin"]["nonce"], after["spin"]["server_seed_hash"]) == (1, last["server_seed"])
    assert datetime.fromisoformat(after["spin"]["opens_at"]) == closes_at + timedelta(seconds=7)
    assert Api().get(f"{SALON}spins/").json()["results"] == [last]
    assert mine["slip"] is None
    assert (round["shared"], round["server_seed"]) == (True, last["server_seed"])
    assert (round["returned"], round["played_at"]) == (3600, slip["closes_at"])
    assert api.get("rounds/").json()["results"] == [round]
    assert Api(other).get(SLIP).json()["round"]["balance"] == dollars(48)
    assert api.spin({17: 100}).json()["shared"] is False
    assert last["server_seed"] in api.client.get(f"/fairness/history/{round['id']}/").text


def test_the_last_spin_has_its_totals_for_whoever_asks(visitor, funded, clock):
    put(funded, {"red": 300})
    close(clock)

    plain = visitor.get("shared-tables/salon/").json()["last"]
    asked = visitor.get("shared-tables/salon/?totals=last").json()["last"]

    assert "players" not in plain
    assert asked == plain | {"players": 1, "stakes": {"red": 300}}


def test_the_site_chooses_the_client_seed_if_the_first_slip_brings_none(api):
    send(api, {17: 100})
    assert state()["chain"]["client_seed_by"] == "site"


def test_only_a_higher_version_changes_a_slip(api, funded, clock):
    standing = send(api, {17: 100}, 5).json()
    assert send(api, {18: 100}, 5).json() == send(api, {}, 4).json() == standing

    emptied = send(api, {}, 6).json()
    assert (emptied["bets"], emptied["closes_at"]) == ([], standing["closes_at"])
    assert send(api, {17: 100}, 5).json() == api.get(SLIP).json()["slip"] == emptied
    assert (state()["spin"]["players"], state()["spin"]["stakes"]) == (0, {})
    close(clock)
    assert api.get(SLIP).json() == {"slip": None, "round": None}


def test_an_empty_slip_starts_no_countdown_and_fixes_no_seed(api):
    assert send(api, {}, client_seed="a" * 16).json()["closes_at"] is None
    assert (state()["spin"]["closes_at"], state()["chain"]["client_seed"]) == (None, None)


def test_a_spin_takes_slips_only_between_its_opening_and_its_close(api, funded, clock):
    first = put(funded, {17: 100}).spin.server_seed_hash
    clock.wait(seconds=20)
    assert refused(put, make_player(funds=100), {17: 100}) == "no_more_bets"
    for version in (1, 2):
        assert refusal(api.put(SLIP, slip_body({}, first, version))) == (422, "no_more_bets")
    clock.wait(seconds=6.9)
    assert refusal(send(api, {17: 100})) == (422, "no_more_bets")
    clock.wait(seconds=0.1)
    assert api.get(SLIP).json()["slip"] is None  # nothing carries over
    assert refusal(api.put(SLIP, slip_body({17: 100}, first, 9))) == (422, "no_more_bets")
    assert send(api, {17: 100}).status_code == 200


def test_a_player_has_one_slip_over_all_shared_tables(api, funded, clock):
    add_shared_table("annexe")
    put(funded, {17: 100}, "annexe")
    assert refusal(send(api, {17: 100})) == (422, "slip_elsewhere")

    put(funded, {}, "annexe")
    assert send(api, {17: 100}).status_code == 200
    clock.wait(seconds=20)
    close(clock, "annexe")
    close(clock)
    next_spin(clock, "annexe")
    assert put(funded, {17: 100}, "annexe").staked == 100


def test_a_slip_meets_every_check_of_a_spin_and_a_refused_one_leaves_the_last(api, funded):
    standing = send(api, {17: 100}).json()
    set_limit(funded, "loss", "day", dollars(5))

    assert refusal(send(api, {17: dollars(101)}, 2)) == (422, "above_spot_maximum")
    assert refusal(send(api, {17: dollars(6)}, 2)) == (422, "loss_limit")
    assert refusal(send(Api(make_player()), {17: 100})) == (422, "insufficient_funds")
    assert refusal(send(Api(make_staff()), {17: 100})) == (403, "forbidden")
    assert refusal(send(Api(), {17: 100})) == (403, "not_signed_in")
    Table.objects.update(status="paused")
    assert refusal(send(api, {18: 100}, 2)) == (422, "table_closed")
    time_out(funded)
    assert refusal(send(api, {18: 100}, 2)) == (422, "timed_out")
    assert [each.code for each in Attempt.objects.order_by("at")] == ["loss_limit", "timed_out"]
    assert api.get(SLIP).json()["slip"] == standing
    assert send(api, {}, 2).json()["bets"] == []


def test_a_receiver_can_turn_a_slip_away(funded):
    def guests_only(staked, **_):
        if staked > 100:
            raise Forbidden

    slip_offered.connect(guests_only)
    try:
        put(funded, {17: 100})
        assert refused(put, funded, {17: 200}) == "forbidden"
    finally:
        slip_offered.disconnect(guests_only)
    assert Slip.objects.get().staked == 100


@pytest.mark.parametrize(
    "wrong",
    [
        {"version": "1"},
        {"version": -1},
        {"version": 2**53},
        {"server_seed_hash": None},
        {"client_seed": "a" * 15},
        {"client_seed": "a" * 65},
        {"client_seed": "g" * 16},
        {"bets": None},
    ],
)
def test_a_malformed_slip_names_its_field(api, wrong):
    answer = api.put(SLIP, slip_body({17: 100}, state()["spin"]["server_seed_hash"]) | wrong)
    assert (*refusal(answer), answer.json()["field"]) == (400, "invalid", *wrong)


def test_the_public_state_costs_the_same_for_any_number_of_players(visitor, clock):
    def statements(players):
        for _ in range(players):
            put(make_player(funds=100), {17: 100})
        with CaptureQueriesContext(connection) as queries:
            visitor.get(SALON)
        return [each["sql"] for each in queries]

    few = statements(2)
    assert statements(10) == few
    assert not any("fairness_slip" in sql or "django_session" in sql for sql in few)
