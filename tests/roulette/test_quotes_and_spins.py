"""The four tables of a new site, through the API."""

from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from backoffice.audit import run_audit
from roulette.tables import find_table
from tests.roulette import rulebook
from tests.roulette.slips import rearranged, slips
from tests.support.clients import Api, refusal
from tests.support.players import dollars, make_player, rig

pytestmark = pytest.mark.django_db

CHIPS = [1_00, 5_00, 10_00, 25_00, 100_00, 500_00]


def body(slip):
    return {"bets": [asdict(entry) for entry in slip]}


def spot(name, stake):
    return {"spot": name, "stake": stake}


def call(name, chip):
    return {"call": name, "chip": chip}


def test_a_new_site_has_four_tables():
    tables = Api().get("tables/").json()["results"]

    assert {t["slug"]: (t["zero_rule"], t["chips"], t["default_chip"]) for t in tables} == {
        "european": ("none", CHIPS, 1_00),
        "low-stakes": ("none", [10, 50, 1_00, 5_00, 25_00, 50_00], 50),
        "french": ("en_prison", CHIPS, 1_00),
        "partage": ("la_partage", CHIPS, 1_00),
    }


@pytest.mark.parametrize("slug", rulebook.TABLES)
def test_each_table_has_the_printed_rules_and_publishes_its_spots(slug):
    spots = Api().get(f"tables/{slug}/").json()["spots"]

    assert find_table(slug).rules == rulebook.TABLES[slug]
    assert {each.pop("spot"): each for each in spots} == {
        name: {
            "kind": rulebook.KIND[name],
            "numbers": sorted(rulebook.COVERS[name]),
            "min": 10 if slug == "low-stakes" else 1_00,
            "max": rulebook.maximum(slug, name),
        }
        for name in rulebook.offered(slug)
    }


@pytest.mark.once
@pytest.mark.parametrize("slug", rulebook.TABLES)
@pytest.mark.slow
def test_any_slip_is_paid_as_quoted_and_no_cent_is_made_or_lost(slug):
    """One player plays every slip, with zero often, so that prisoners mix with later bets."""
    player = make_player(funds=dollars(10_000))
    api = Api(player)
    spots = [
        name
        for name in rulebook.offered(slug)
        if slug != "low-stakes" or name not in ("red", "odd", "low", "dozen-1", "column-1")
    ]

    @settings(max_examples=25)
    @given(slips(spots=spots, least=1_00, most=2_00, size=5), st.booleans(), st.data())
    def play(slip, zero, data):
        before = api.get("wallet/").json()
        quote = api.post(f"tables/{slug}/quote/", body(slip)).json()
        if zero:
            rig(player, 0)

        round = api.post(f"tables/{slug}/spins/", body(data.draw(rearranged(slip)))).json()

        after, bets, prisoners = api.get("wallet/").json(), round["bets"], round["prisoners"]
        freed = sum(each["stake"] for each in prisoners if each["outcome"] == "freed")
        held = [each for each in bets + prisoners if each["outcome"] in ("imprisoned", "held")]
        assert [spot(bet["spot"], bet["stake"]) for bet in bets] == quote["bets"]
        assert round["staked"] == quote["staked"] == sum(bet["stake"] for bet in bets)
        assert round["returned"] == quote["returns"][round["number"]] + freed
        assert after["balance"] == before["balance"] - round["staked"] + round["returned"]
        assert after["on_table"] == sum(each["stake"] for each in held)

    play()

    assert run_audit().faults == []


@pytest.mark.parametrize(
    ("slug", "full", "name", "limit", "sentence"),
    [
        ("european", [spot("17", 100_00)], "17", 100_00, "straight 17 is $100.00"),
        ("european", [spot("20-17", 50_00)] * 2, "17-20", 100_00, "split 17-20 is $100.00"),
        ("french", [call("voisins", 50_00)], "0-2-3", 100_00, "trio 0-2-3 is $100.00"),
        ("french", [call("jeu-zero", 60_00), spot("26", 40_00)], "26", 100_00, "26 is $100.00"),
        ("french", [spot("dozens-1-2", 500_00)], "dozens-1-2", 500_00, "dozens 1-2 is $500.00"),
        ("partage", [spot("red", 500_00)], "red", 500_00, "red is $500.00"),
        ("low-stakes", [call("complete-17", 10_00)], "16-17-18", 30_00, "16-17-18 is $30.00"),
        ("low-stakes", [spot("column-2", 125_00)], "column-2", 125_00, "column 2 is $125.00"),
    ],
)
def test_a_cent_over_a_spots_limit_is_refused_whole_and_the_limit_is_taken(
    api, slug, full, name, limit, sentence
):
    for route in ("quote", "spins"):
        answer = api.post(f"tables/{slug}/{route}/", {"bets": [*full, spot(name, 1)]})

        assert refusal(answer) == (422, "above_spot_maximum")
        assert (answer.json()["spot"], answer.json()["limit"]) == (name, limit)
        assert sentence in answer.json()["message"]
    assert api.get("wallet/").json()["balance"] == dollars(1000)

    round = api.post(f"tables/{slug}/spins/", {"bets": full}).json()

    assert round["nonce"] == 0
    assert {bet["spot"]: bet["stake"] for bet in round["bets"]}[name] == limit


def test_a_cent_over_the_tables_limit_is_refused_and_the_limit_is_taken():
    api = Api(make_player(funds=dollars(2000)))
    full = [call("tiers", 100_00), spot("red", 400_00)]

    over = api.post("tables/european/spins/", {"bets": [*full, spot("red", 1)]})

    assert refusal(over) == (422, "above_table_maximum")
    assert "$1,000.00" in over.json()["message"]
    assert api.post("tables/european/spins/", {"bets": full}).json()["staked"] == dollars(1000)


@pytest.mark.parametrize(
    ("slug", "bets", "code"),
    [
        ("european", [spot("dozens-1-2", 2_00)], "unknown_spot"),
        ("european", [call("neighbours-17-10", 1_00)], "unknown_spot"),
        ("low-stakes", [call("tiers", 9)], "below_minimum"),
        ("low-stakes", [spot("odd", 1_00), spot("even", 1_00)], "conflicting_bets"),
        ("french", [spot(name, 1_00) for name in rulebook.KIND], "too_many_spots"),
        ("french", [spot("columns-2-3", 1_01)], "odd_stake"),
        ("partage", [spot("high", 1_01)], "odd_stake"),
        ("french", [], "no_bets"),
    ],
)
def test_the_quote_and_the_spin_refuse_alike(api, slug, bets, code):
    quote, spin = (api.post(f"tables/{slug}/{to}/", {"bets": bets}) for to in ("quote", "spins"))

    assert refusal(spin) == (422, code)
    assert quote.json() == spin.json()
