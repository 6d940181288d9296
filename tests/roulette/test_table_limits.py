from dataclasses import replace

import pytest

from roulette.rules.bets import CallEntry, RuleBroken, SpotEntry, expand
from roulette.rules.limits import check
from tests.roulette import rulebook
from tests.roulette.rulebook import EUROPEAN, FRENCH, LOW_STAKES, PARTAGE

CONFLICTS = [
    ("red", "black"),
    ("odd", "even"),
    ("low", "high"),
    ("dozen-1", "dozen-2", "dozen-3"),
    ("column-1", "column-2", "column-3"),
]


def fault(rules, *entries):
    """The broken rule, its spots and its limit, or None for a slip that is taken."""
    try:
        check(expand(entries), rules)
    except RuleBroken as broken:
        return (broken.rule, *broken.spots, broken.limit)
    return None


def on_each(spots, stake):
    return [SpotEntry(spot, stake) for spot in spots]


@pytest.mark.parametrize("table", rulebook.TABLES)
def test_every_spot_takes_exactly_its_maximum_and_not_a_cent_more(table):
    rules = rulebook.TABLES[table]
    for spot in rulebook.offered(table):
        most = rulebook.maximum(table, spot)

        assert fault(rules, SpotEntry(spot, most)) is None
        assert fault(rules, SpotEntry(spot, most + 1)) == ("above_spot_maximum", spot, most)


@pytest.mark.parametrize("table", rulebook.TABLES)
def test_every_spot_takes_exactly_the_minimum_and_not_a_cent_less(table):
    rules, least = rulebook.TABLES[table], 10 if table == "low-stakes" else 1_00
    for spot in rulebook.offered(table):
        assert fault(rules, SpotEntry(spot, least)) is None
        assert fault(rules, SpotEntry(spot, least - 1)) == ("below_minimum", spot, least)


def test_limits_apply_to_the_merged_total_of_repeated_entries():
    halves = on_each(["17-20", "20-17"], 50_00)

    assert fault(EUROPEAN, *on_each(["17", "17"], 50)) is None
    assert fault(EUROPEAN, *halves) is None
    assert fault(EUROPEAN, *halves, SpotEntry("17-20", 1)) == (
        "above_spot_maximum",
        "17-20",
        100_00,
    )


def test_limits_apply_to_chips_placed_by_a_call():
    voisins = CallEntry("voisins", 50_00)

    assert fault(EUROPEAN, voisins) is None
    assert fault(EUROPEAN, voisins, SpotEntry("0-2-3", 1)) == (
        "above_spot_maximum",
        "0-2-3",
        100_00,
    )


@pytest.mark.parametrize(
    ("call", "room"),
    [
        ("voisins", 170_00),
        ("tiers", 120_00),
        ("orphelins", 90_00),
        ("neighbours-17", 50_00),
        ("finale-1", 40_00),
        ("finale-7", 30_00),
    ],
)
def test_a_call_has_no_cap_but_its_spots_maxima_at_low_stakes(call, room):
    maxima = {bet.spot.id: LOW_STAKES.maximum(bet.spot) for bet in expand([CallEntry(call, 1)])}

    assert sum(maxima.values()) == room
    assert fault(LOW_STAKES, *(SpotEntry(*full) for full in maxima.items())) is None


def test_a_spin_takes_exactly_the_tables_maximum_and_not_a_cent_more():
    full = [*on_each(["red", "dozen-1"], 450_00), CallEntry("neighbours-0", 20_00)]

    assert fault(EUROPEAN, *full) is None
    assert fault(EUROPEAN, *full, SpotEntry("red", 1)) == ("above_table_maximum", 1000_00)


def test_a_spin_takes_160_spots_and_not_161():
    everywhere = on_each(rulebook.KIND, 1_00)

    assert fault(FRENCH, *everywhere[:160], *everywhere[:160]) is None
    assert fault(FRENCH, *everywhere) == ("too_many_spots", 160)


@pytest.mark.parametrize("spot", rulebook.OF_24_NUMBERS)
def test_a_spot_that_the_table_does_not_offer_is_unknown(spot):
    assert fault(EUROPEAN, SpotEntry(spot, 2_00)) == ("unknown_spot", spot, None)


@pytest.mark.parametrize("spots", CONFLICTS)
def test_only_the_low_stakes_table_refuses_conflicting_bets(spots):
    bets = on_each(spots, 2_00)

    assert fault(LOW_STAKES, *bets) == ("conflicting_bets", *spots, None)
    assert [fault(rules, *bets) for rules in (EUROPEAN, FRENCH, PARTAGE)] == [None] * 3


def test_all_but_one_of_each_conflict_may_lie_together():
    spots = [spot for conflict in CONFLICTS for spot in conflict[1:]]

    assert fault(LOW_STAKES, *on_each(spots, 1_00)) is None


@pytest.mark.parametrize(
    ("table", "halved"),
    [
        ("european", []),
        ("french", rulebook.OF_24_NUMBERS),
        ("partage", rulebook.EVEN_MONEY + rulebook.OF_24_NUMBERS),
    ],
)
def test_only_a_stake_that_could_be_halved_must_be_even(table, halved):
    for spot in rulebook.offered(table):
        expected = ("odd_stake", spot, None) if spot in halved else None

        assert fault(rulebook.TABLES[table], SpotEntry(spot, 1_01)) == expected


def test_two_odd_entries_make_an_even_stake():
    assert fault(PARTAGE, *on_each(["red", "red"], 1_01)) is None


def test_an_empty_slip_is_refused_unless_a_prisoner_waits():
    check([], FRENCH, may_be_empty=True)

    assert fault(FRENCH) == ("no_bets", None)


def test_of_several_broken_rules_the_first_in_the_published_order_is_named():
    rules = replace(PARTAGE, max_24=None, max_spots=3, allows_conflicts=False)
    worse_and_worse = [
        ("odd_stake", [SpotEntry("red", 1_01)]),
        ("conflicting_bets", [SpotEntry("black", 2_00)]),
        ("too_many_spots", on_each(["1", "2"], 1_00)),
        ("above_table_maximum", on_each(["dozen-1", "dozen-2"], 500_00)),
        ("above_spot_maximum", [SpotEntry("3", 101_00)]),
        ("below_minimum", [SpotEntry("high", 2)]),
        ("unknown_spot", [SpotEntry("columns-2-3", 2_00)]),
    ]
    slip = []
    for rule, entries in worse_and_worse:
        slip += entries

        assert fault(rules, *slip)[0] == rule
