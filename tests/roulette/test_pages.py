import re

import pytest

from roulette.models import Table
from tests.roulette import rulebook
from tests.support.pages import client_for, rows_of, text_of
from tests.support.players import dollars, rig, spin

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def rules_page(slug, **query):
    return client_for().get(f"/roulette/{slug}/rules/", query)


def test_the_lobby_gives_each_tables_limits_zero_rule_and_edge(client):
    lobby = text_of(client.get("/"))

    for name, zero, least, edge in [
        ("European", "loses every outside bet", "$1", "2.70%"),
        ("Low stakes", "loses every outside bet", "$0.10", "2.70%"),
        ("French", "in prison", "$1", "1.37%"),
        ("La partage", "half of an even-money stake", "$1", "1.35%"),
    ]:
        card = re.search(rf"{name} Zero .*? Rules of {name}", lobby)[0]
        assert zero in card
        assert f"Least on a spot {least} Most on one spin $1,000 House edge 2.70%" in card
        assert f"Edge on even money {edge}" in card


def test_a_paused_table_cannot_be_entered_and_a_retired_one_keeps_only_its_rules(client):
    Table.objects.filter(slug="french").update(status="paused")
    Table.objects.filter(slug="partage").update(status="retired")

    links = set(re.findall(r'href="/roulette/(.*?)"', client.get("/").text))

    assert links == {
        *("european/", "european/rules/", "low-stakes/", "low-stakes/rules/"),
        *("french/rules/", "salon/", "salon/rules/"),
    }
    assert "La partage Retired" in text_of(rules_page("partage"))


def test_the_lobby_tells_a_player_where_their_prisoner_waits(client, funded):
    rig(funded, 0)
    spin(funded, {"red": dollars(1)}, "french")

    assert text_of(client_for(funded).get("/")).count("free it. A prisoner of yours waits") == 1
    assert "prisoner of yours" not in text_of(client.get("/"))


def test_a_tables_name_stays_text(client):
    Table.objects.filter(slug="french").update(name="<b>Salon</b>")

    for page in (client.get("/"), rules_page("french")):
        assert "&lt;b&gt;Salon" in page.text
        assert "<b>Salon" not in page.text


def test_the_paytable_of_the_low_stakes_table():
    assert rows_of(rules_page("low-stakes"), "Paytable") == [
        ["Straight", "35:1", "2.70% 1/37", "$10", "$360"],
        ["Split", "17:1", "5.41% 2/37", "$20", "$180"],
        ["Street", "11:1", "8.11% 3/37", "$30", "$120"],
        ["Trio", "11:1", "8.11% 3/37", "$30", "$120"],
        ["Corner", "8:1", "10.81% 4/37", "$40", "$90"],
        ["First four", "8:1", "10.81% 4/37", "$40", "$90"],
        ["Six line", "5:1", "16.22% 6/37", "$60", "$60"],
        ["Dozen", "2:1", "32.43% 12/37", "$125", "$30"],
        ["Column", "2:1", "32.43% 12/37", "$125", "$30"],
        ["Even money", "1:1", "48.65% 18/37", "$250", "$20"],
    ]


def test_the_paytable_follows_the_tables_settings():
    Table.objects.filter(slug="french").update(max_inside=dollars(42), max_24=dollars(5000))

    rows = rows_of(rules_page("french"), "Paytable")

    assert rows[0] == ["Straight", "35:1", "2.70% 1/37", "$42", "$360"]
    assert rows[-1] == ["Split column", "1:2", "64.86% 24/37", "$1,000", "$15"]


@pytest.mark.parametrize("slug", rulebook.TABLES)
def test_the_picture_has_one_chip_on_each_kind_of_bet_that_the_table_offers(slug):
    pictured = re.findall(r'data-bet="(.*?)"', rules_page(slug).text)

    kinds = {rulebook.KIND[spot] for spot in rulebook.offered(slug)}
    assert sorted(rulebook.KIND[spot] for spot in pictured) == sorted(kinds)


@pytest.mark.parametrize(
    ("slug", "black_on_zero", "total_on_zero", "edge"),
    [
        ("european", "Lost", "$0", "Every bet 2.70% 1/37 97.30% 36/37"),
        ("french", "Prison", "$0", "Even money 1.37% 1/73 98.63% 72/73 Every other bet 2.70%"),
        ("partage", "$12.50", "$12.50", "Even money 1.35% 1/74 98.65% 73/74 Every other bet 2.70%"),
    ],
)
def test_the_example_and_the_edge_follow_the_zero_rule(slug, black_on_zero, total_on_zero, edge):
    page = rules_page(slug)

    assert rows_of(page, "Worked example")[-2:] == [
        ["Black", "$25", "$50", "$50", black_on_zero],
        ["Total", "$65", "$710", "$350", total_on_zero],
    ]
    assert edge in text_of(page)
    assert ("Stays at 2" in text_of(page)) == (slug == "french")


def test_an_example_that_the_table_would_refuse_says_so():
    assert "outside this table’s limits" not in text_of(rules_page("european"))

    Table.objects.filter(slug="european").update(max_inside=dollars(5))

    assert "outside this table’s limits" in text_of(rules_page("european"))


def test_the_rules_give_the_wheel_the_calls_the_draw_and_what_happens_on_a_fault():
    page = text_of(rules_page("european"))

    wheel = re.search("clockwise:(.*?)How the number", page)[1]
    assert [int(number) for number in re.findall(r"\d+", wheel)] == rulebook.WHEEL
    assert "9 chips The seventeen numbers around zero 2 × 0-2-3 4-7 12-15" in page
    for promise in ("No betting system changes it", "HMAC-SHA256", "paid in full, or never"):
        assert promise in page


@pytest.mark.parametrize(
    ("part", "has", "lacks"), [("rules", "house edge", "35:1"), ("paytable", "35:1", "house edge")]
)
def test_a_window_gets_its_part_without_the_frame(part, has, lacks):
    fragment = rules_page("french", part=part).text

    assert has in fragment
    assert lacks not in fragment
    assert "<html" not in fragment


def test_an_unknown_part_is_the_whole_page_and_an_unknown_table_is_not_found():
    assert "<html" in rules_page("french", part="\0").text
    assert rules_page("american").status_code == 404
