from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from roulette.rules.spots import SPOTS, find_spot
from roulette.rules.wheel import WHEEL, colour
from tests.roulette import rulebook


def test_the_pockets_are_in_the_single_zero_order():
    assert list(WHEEL) == rulebook.WHEEL


def test_every_number_has_its_colour():
    others = ["red" if number in rulebook.RED else "black" for number in range(1, 37)]

    assert [colour(number) for number in range(37)] == ["green", *others]


def test_the_layout_has_the_printed_count_of_each_kind():
    assert Counter(spot.kind for spot in SPOTS.values()) == {
        "straight": 37,
        "split": 60,
        "street": 12,
        "trio": 2,
        "corner": 22,
        "first_four": 1,
        "six_line": 11,
        "dozen": 3,
        "column": 3,
        "even_money": 6,
        "split_dozen": 2,
        "split_column": 2,
    }


def test_every_spot_has_its_kind_numbers_and_odds():
    assert {id: (spot.kind, spot.numbers, spot.odds) for id, spot in SPOTS.items()} == {
        id: (kind, rulebook.COVERS[id], Fraction(*rulebook.ODDS[kind]))
        for id, kind in rulebook.KIND.items()
    }


@pytest.mark.parametrize(
    ("table", "count"), [("european", 157), ("low-stakes", 157), ("french", 161), ("partage", 161)]
)
def test_only_the_french_tables_offer_the_24_number_bets(table, count):
    offered = [spot.id for spot in rulebook.TABLES[table].spots]

    assert len(offered) == count
    assert set(offered) == set(rulebook.offered(table))


def test_the_order_of_an_inside_spots_numbers_does_not_matter():
    for order in permutations(["16", "17", "19", "20"]):
        assert find_spot("-".join(order)).id == "16-17-19-20"


@pytest.mark.parametrize("name", ["RED", "Dozen-2", "COLUMNS-2-3"])
def test_letter_case_does_not_matter(name):
    assert find_spot(name).id == name.lower()


def test_no_two_or_three_numbers_are_a_spot_unless_they_touch():
    names = ["-".join(map(str, pick)) for size in (2, 3) for pick in combinations(range(37), size)]

    assert [name for name in names if find_spot(name)] == [n for n in names if n in rulebook.KIND]


@pytest.mark.parametrize(
    "name",
    [
        *("3-4", "2-3-4", "3-4-6-7", "0-1-3", "2-3-4-5-6-7", "34-37", "17-17", "17-20-20"),
        *("37", "00", "-1", "", "-", "17-", "1.0", "١٧", "17\0"),
        *("green", "dozen-0", "dozen-4", "dozens-1-3", "columns-1-3", "voisins"),
    ],
)
def test_what_is_not_on_the_layout_is_no_spot(name):
    assert find_spot(name) is None
