"""The table's page, slip and windows, without a browser."""

from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from roulette.table.statistics import statistics
from tests.support.players import make_player, make_staff, spin

pytestmark = pytest.mark.once

PAGE, SLIP = "/roulette/european/", "/roulette/european/slip/"
OPTIONS = dict.fromkeys(
    ["general_volume", "winning_volume", "game_volume", "background_volume"], 15
) | {"speed": "fast"}


@pytest.fixture
def seated(api):
    return api.client


@pytest.mark.parametrize(
    ("slug", "spots", "french"),
    [
        ("european", 157, False),
        ("low-stakes", 157, False),
        ("french", 161, True),
        ("partage", 161, True),
    ],
)
def test_each_table_prints_its_own_spots_and_names(client, db, slug, spots, french):
    page = client.get(f"/roulette/{slug}/").text

    assert page.count("data-spot=") == spots
    names = ["Manque", "Passe", "Pair", "Impair", "P12", "M12", "D12"]
    assert [f">{name}<" in page for name in names] == [french] * 7


def test_a_click_reads_little_and_writes_nothing(seated):
    with CaptureQueriesContext(connection) as queries:
        answer = seated.post(SLIP, {"slip": "17:100", "edit": ["place 17 500", "place red 100"]})

    assert 'value="17:600,red:100"' in answer.text
    assert [query["sql"].split()[0] for query in queries] == ["SELECT"] * len(queries)
    assert len(queries) <= 4
    assert len(answer.content) < 1500


@pytest.mark.parametrize(
    "data",
    [
        {"slip": "17:\0"},
        {"slip": "3-4:100"},
        {"slip": "17:" + "9" * 5000},
        {"history": "<script>"},
        {"edit": "place 17 NaN", "press": "place 37"},
        {"edit": ["look"] * 201, "press": "\0"},
    ],
    ids=range(6),
)
def test_an_unreadable_slip_gets_a_message(seated, data):
    for url in (SLIP, PAGE):
        answer = seated.post(url, data)
        assert (answer.status_code, "could not be read" in answer.text) == (400, True)


@pytest.mark.parametrize("slip", ["red:101", "dozens-1-2:101", "17:9999999999999", "17:1"])
def test_a_slip_that_the_table_would_not_take_is_shown_and_not_spun(seated, funded, slip):
    assert seated.get("/roulette/partage/", {"slip": slip, "chip": "\0"}).status_code == 200

    answer = seated.post("/roulette/partage/", {"slip": slip, "press": "spin", "key": "k"})

    assert answer.status_code in (400, 422)
    assert f'value="{slip}"' in answer.text
    assert funded.rounds.count() == 0


def test_a_form_sent_twice_spins_once(seated, funded):
    form = {"slip": "17:100", "last": "red:500", "press": "rebet-spin", "key": "k"}

    assert [seated.post(PAGE, form).status_code for _ in range(2)] == [302, 302]
    assert funded.rounds.get().staked == 600


def test_a_visitor_without_javascript_is_sent_to_sign_in_with_the_slip(client, db):
    answer = client.post(PAGE, {"slip": "17:100", "press": "spin", "key": "k"})

    assert answer.url == "/accounts/login/?next=/roulette/european/%3Fslip%3D17%253A100"


def test_staff_are_told_that_they_cannot_play(client, db):
    client.force_login(make_staff())

    assert "Staff cannot play" in client.get(PAGE).text
    assert client.post(PAGE, {"slip": "17:100", "press": "spin", "key": "k"}).status_code == 403


def test_a_visitors_options_last_for_the_visit(client, db):
    assert client.post("/table/options/", OPTIONS).status_code == 200

    assert client.get(PAGE).context["options"].initial["game_volume"] == 15


@pytest.mark.parametrize("bad", [{"game_volume": 101}, {"game_volume": -1}, {"speed": "\0"}])
def test_bad_options_are_not_saved(seated, bad):
    assert seated.post("/table/options/", OPTIONS | bad).status_code == 400

    assert seated.get(PAGE).context["options"].initial["general_volume"] == 80


def test_fifteen_favourites_at_most_each_with_a_name_and_chips(seated, funded):
    def save(name, slip="17:100"):
        return seated.post("/table/favourites/", {"name": name, "slip": slip})

    assert save("Mine").status_code == 200
    assert "already have" in save("MINE").text
    assert "Place some chips" in save("Empty", "").text
    assert "could not be read" in save("Odd", "3-4:1").text
    assert {save(name).status_code for name in (" ", "\0", "x" * 41)} == {400}
    assert {save(number).status_code for number in range(14)} == {200}
    assert "You can keep 15" in save("One more").text
    assert funded.favourites.count() == 15


def test_nobody_can_delete_anothers_favourite(seated):
    theirs = make_player().favourites.create(name="Theirs", stakes={"17": 100})

    for id in (theirs.pk, 10**30):
        assert seated.post(f"/table/favourites/{id}/delete/").status_code == 200

    theirs.refresh_from_db()


def test_the_history_window_holds_only_this_play_session(seated, funded):
    spin(funded, {"red": 100})
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        assert "No spins yet" in seated.get("/table/history/").text
        later = [spin(funded, {"red": 100}) for _ in range(2)]

        assert list(seated.get("/table/history/").context["rounds"]) == later[::-1]


def test_statistics_set_the_counts_beside_what_chance_expects():
    found = statistics([0] * 4 + [17] * 70)

    assert {bar.pocket.number: bar.count for bar in found.bars if bar.count} == {0: 4, 17: 70}
    assert found.expected == 2
    assert {("Black", 70, 36), ("Even", 0, 36), ("Dozen 2", 70, 24), ("Zero", 4, 2)} < {
        *found.groups
    }


def test_every_refused_chip_of_a_batch_flashes_though_a_later_one_is_only_trimmed(api):
    edits = ["place 5 50", "place 6 50", "place 17 50000"]

    answer = api.client.post("/roulette/european/slip/", {"edit": edits}).text

    assert 'data-warning="Minimum not reached' in answer
    assert 'data-flashes="5 6"' in answer
