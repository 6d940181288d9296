import json

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from fairness.draw import draw
from roulette.models import Table
from tests.support.clients import Api, refusal
from tests.support.players import (
    balance,
    deposit,
    dollars,
    make_player,
    make_staff,
    rig,
    rotate,
    spin,
)

SPINS = "tables/european/spins/"
EXAMPLE = {"17": 1000, "17-20": 1000, "16-17-19-20": 1000, "dozen-2": 1000, "black": 2500}


@pytest.mark.parametrize(("number", "returned"), [(17, 71000), (20, 35000), (0, 0)])
def test_the_65_dollar_example_is_paid(api, funded, number, returned):
    rig(funded, number)

    round = api.spin(EXAMPLE).json()

    assert (round["number"], round["staked"], round["returned"]) == (number, 6500, returned)
    assert round["net"] == returned - 6500
    assert round["balance"] == api.get("wallet/").json()["balance"] == 93500 + returned


def test_a_round_has_the_published_shape(api, funded, settings):
    settings.TIME_ZONE = "Europe/Stockholm"
    rig(funded, 17)
    seeds = api.get("seeds/").json()

    response = api.spin({"20-17": 100, "RED": 200})

    round = response.json()
    assert response.status_code == 201
    assert round["played_at"].endswith("Z")
    assert round == round | {
        "table": "european",
        "colour": "black",
        "bets": [
            {"spot": "17-20", "stake": 100, "returned": 1800, "outcome": "won"},
            {"spot": "red", "stake": 200, "returned": 0, "outcome": "lost"},
        ],
        "prisoners": [],
        "server_seed_hash": seeds["server_seed_hash"],
        "client_seed": seeds["client_seed"],
        "nonce": 0,
        "server_seed": None,
        "void": None,
    }
    assert api.get(f"rounds/{round['id']}/").json() == round
    assert api.get("rounds/").json() == {"results": [round], "next": None}


def test_each_number_is_the_one_that_the_revealed_seed_gives(api, funded):
    for _ in range(5):
        api.spin({"red": 100})
    rotate(funded)

    rounds = api.get("rounds/").json()["results"]

    assert [round["nonce"] for round in rounds] == [4, 3, 2, 1, 0]
    for round in rounds:
        assert round["number"] == draw(round["server_seed"], round["client_seed"], round["nonce"])


@pytest.mark.parametrize("number", [0, 36])
def test_a_straight_on_either_end_of_the_layout_is_taken_and_paid(api, funded, number):
    rig(funded, number)
    assert api.spin({number: 100}).json()["returned"] == 3600


def test_zero_is_not_paid_as_even_or_low(api, funded):
    rig(funded, 0)
    assert api.spin({"even": 100, "low": 100}).json()["returned"] == 0


def test_the_whole_balance_may_be_staked_and_no_cent_more(db):
    player = make_player(funds=dollars(20))
    rig(player, 2)

    assert refusal(Api(player).spin({"red": 2001})) == (422, "insufficient_funds")
    assert Api(player).spin({"red": 2000}).json()["balance"] == 0


def test_a_spin_settles_its_own_bets_and_not_the_previous_ones(api, funded):
    rig(funded, 5, 5)
    api.spin({5: 100})

    second = api.spin({6: 300}).json()

    assert second["bets"] == [{"spot": "6", "stake": 300, "returned": 0, "outcome": "lost"}]


def bet(**entry):
    return {"bets": [entry]}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        *(
            (bet(spot="red", stake=stake), (400, "invalid"))
            for stake in (-100, 0, 100.5, 100.0, "100", True, None, [100], 10**12 + 1, 10**400)
        ),
        (bet(spot="red", stake=10**12), (422, "above_spot_maximum")),
        (bet(call="tiers", chip=-1), (400, "invalid")),
        (bet(spot="red"), (400, "invalid")),
        (bet(spot=17, stake=100), (400, "invalid")),
        (bet(spot="red", call="tiers", stake=100, chip=100), (400, "invalid")),
        (bet(spot="re\0d", stake=100), (400, "invalid")),
        (bet(spot="\ud800", stake=100), (400, "invalid")),
        *(
            (bet(spot=spot, stake=100), (422, "unknown_spot"))
            for spot in ("3-4", "2-3-4", "37", "00", "17-17", "", "dozens-1-2", "x" * 9999)
        ),
        (bet(call="neighbours-5-10", chip=100), (422, "unknown_spot")),
        (bet(spot="red", stake=99), (422, "below_minimum")),
        ({"bets": []}, (422, "no_bets")),
        ({"bets": [{"spot": "red", "stake": 1}] * 501}, (400, "invalid")),
        ({"bets": [["red", 100]]}, (400, "invalid")),
        ({"bets": [None]}, (400, "invalid")),
        ({"bets": {"spot": "red", "stake": 100}}, (400, "invalid")),
        ({"bets": "red"}, (400, "invalid")),
        ([{"spot": "red", "stake": 100}], (400, "invalid")),
        ({}, (400, "invalid")),
        (bet(spot="red", stake=100) | {"server_seed_hash": 5}, (400, "invalid")),
        (bet(spot="red", stake=100) | {"server_seed_hash": "0" * 64}, (422, "seeds_changed")),
        *(
            (raw, (400, "invalid"))
            for raw in (b"", b"null", b'{"bets": [', b"\xff\xfe\xfd", b"[" * 100_000, b"9" * 9999)
        ),
        (b'{"bets": [{"spot": "red", "stake": NaN}]}', (400, "invalid")),
    ],
    ids=lambda value: ascii(value)[:60],
)
def test_bad_input_is_refused_and_costs_no_money_and_no_nonce(api, funded, body, expected):
    response = api.post(SPINS, body)

    assert refusal(response) == expected
    assert 0 < len(response.json()["message"]) < 200
    assert balance(funded) == dollars(1000)
    assert api.get("seeds/").json()["nonce"] == 0


def test_a_refusal_names_the_field(api):
    body = {"bets": [{"spot": "red", "stake": 100}, {"spot": "odd", "stake": "5"}]}
    assert api.post(SPINS, body).json()["field"] == "bets[1].stake"


@pytest.mark.parametrize("key", [None, "", "k" * 65, "schlüssel", "a\tb"])
def test_a_spin_needs_a_proper_key(api, key):
    headers = {} if key is None else {"Idempotency-Key": key}
    response = api.send("POST", SPINS, json.dumps(bet(spot="red", stake=100)), headers)
    assert refusal(response) == (400, "invalid")


def test_the_same_key_and_chips_give_the_first_round_even_at_a_closed_table(api, funded):
    first = api.spin({"17-20": 200, "red": 100}, key="once").json()
    Table.objects.update(status="paused")
    entries = [("Red", 100), ("20-17", 100), ("17-20", 100)]

    again = api.post(SPINS, {"bets": [{"spot": s, "stake": n} for s, n in entries]}, key="once")

    assert (again.status_code, again.json()) == (201, first)
    assert balance(funded) == first["balance"]
    assert refusal(api.spin({"red": 100})) == (422, "table_closed")


@pytest.mark.parametrize(
    ("bets", "table"),
    [({"red": 200}, "european"), ({"red": 100}, "french"), ({"3-4": 1}, "european")],
)
def test_the_same_key_with_another_request_is_refused(api, bets, table):
    api.spin({"red": 100}, key="once")
    assert refusal(api.spin(bets, table, key="once")) == (422, "key_reused")


def test_a_refused_spin_does_not_use_up_its_key(player):
    assert refusal(Api(player).spin({"red": 100}, key="k")) == (422, "insufficient_funds")
    deposit(player, 100, key="k")
    assert Api(player).spin({"red": 100}, key="k").status_code == 201


def test_keys_belong_to_one_player(api):
    other = Api(make_player(funds=100))
    assert (
        api.spin({"red": 100}, key="k").json()["id"] != other.spin({1: 100}, key="k").json()["id"]
    )


def test_the_table_comes_before_the_seeds_and_the_seeds_before_the_balance(player):
    stale = {"server_seed_hash": "0" * 64}
    assert refusal(Api(player).post(SPINS, bet(spot="1", stake=1) | stale))[1] == "below_minimum"
    assert refusal(Api(player).post(SPINS, bet(spot="1", stake=100) | stale))[1] == "seeds_changed"


def test_another_players_round_is_not_found(api):
    theirs = spin(make_player(funds=100), {"red": 100})
    assert refusal(api.get(f"rounds/{theirs.id}/")) == (404, "not_found")
    assert api.get("rounds/").json()["results"] == []


def test_visitors_and_staff_cannot_spin(db):
    assert refusal(Api().spin({"red": 100})) == (403, "not_signed_in")
    assert refusal(Api(make_staff(is_superuser=True)).spin({"red": 100})) == (403, "forbidden")


def test_a_spin_needs_the_csrf_token(funded):
    api = Api()
    api.client = Client(enforce_csrf_checks=True)
    api.client.force_login(funded)
    assert refusal(api.spin({"red": 100})) == (403, "forbidden")


def test_a_spin_runs_as_many_statements_for_157_bets_as_for_one(api, funded):
    spots = [spot["spot"] for spot in api.get("tables/european/").json()["spots"]]
    api.spin({"red": 100})
    counts = []
    for bets in ({"red": 100}, dict.fromkeys(spots, 100)):
        with CaptureQueriesContext(connection) as statements:
            round = spin(funded, bets)
        counts.append(len(statements))
        assert funded.transfers.filter(reference=round.id).count() <= 3

    assert len(spots) == 157
    assert counts[0] == counts[1]
