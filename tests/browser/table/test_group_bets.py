"""The racetrack, the other calls, and favourites."""

import pytest
from playwright.sync_api import expect

from tests.support.table import DESKTOP, SIDEWAYS, UPRIGHT


@pytest.mark.parametrize("viewport", [DESKTOP, UPRIGHT, SIDEWAYS], ids=str)
def test_each_part_of_the_racetrack_places_its_call(sit, viewport):
    table = sit(viewport=viewport)
    table.button("group-bets").click()

    for call, spots in {
        "voisins": "0-2-3 0-2-3 25-26-28-29 25-26-28-29 4-7 12-15 18-21 19-22 32-35",
        "tiers": "5-8 10-11 13-16 23-24 27-30 33-36",
        "orphelins": "1 6-9 14-17 17-20 31-34",
        "jeu-zero": "0-3 12-15 26 32-35",
        "neighbours-0-2": "3 26 0 32 15",
        "neighbours-10-2": "8 23 10 5 24",
        "finale-7": "7 17 27",
        "finale-4-7": "4-7 14-17 24-27 34",
        "red-splits": "9-12 16-19 18-21 27-30",
        "complete-36": "36 33-36 33-36 35-36 35-36" + " 34-35-36" * 3 + " 32-33-35-36" * 4
        + " 31-32-33-34-35-36" * 6,
    }.items():  # fmt: skip
        table.page.click(f'[data-call="{call}"]')
        chips = spots.split()
        assert table.stakes() == {spot: 100 * chips.count(spot) for spot in chips}, call
        table.press("c")


def test_neighbours_reach_from_one_to_nine_and_light_the_layout(sit):
    table = sit()
    table.press("g")

    table.button("fewer-neighbours").dblclick()
    table.page.hover('[data-call="neighbours-26-1"]')
    assert table.lit() == {3, 26, 0}

    for _ in range(10):
        table.button("more-neighbours").click()
    table.page.click('[data-call="neighbours-0-9"]')
    expected = {22, 18, 29, 7, 28, 12, 35, 3, 26, 0, 32, 15, 19, 4, 21, 2, 25, 17, 34}
    assert table.lit() == expected
    assert table.stakes() == {str(number): 100 for number in expected}


def test_a_call_goes_on_whole_or_not_at_all(sit):
    table = sit()
    table.place("26", chip=10000)
    table.press("g")

    table.page.click('[data-call="jeu-zero"]')

    expect(table.notice).to_contain_text("Maximum reached: $100 on straight 26.")
    assert table.stakes() == {"26": 10000}


def test_a_favourite_is_kept_with_the_account(sit):
    name, table = "<b>Sunday</b>", sit()
    table.place("17", "1-2", chip=500)
    table.button("favourites").click()
    table.window("favourites").get_by_role("textbox").fill(name)
    table.press("Enter")
    expect(table.window("favourites").get_by_role("listitem")).to_contain_text(name)

    elsewhere = sit("french")
    elsewhere.button("favourites").click()
    elsewhere.page.get_by_role("button", name=f"Place {name}").click()
    assert elsewhere.stakes() == {"17": 500, "1-2": 500}

    elsewhere.button("favourites").click()
    elsewhere.page.get_by_role("button", name=f"Delete {name}").click()
    expect(elsewhere.window("favourites")).to_contain_text("0 of 15 kept")
