from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from roulette.rules.bets import Bet, SpotEntry, expand, total
from roulette.rules.edge import house_edge, return_to_player
from roulette.rules.limits import check
from roulette.rules.settlement import ZeroRule, returns, settle_bet, settle_prisoner
from roulette.rules.spots import SPOTS
from tests.roulette import rulebook
from tests.roulette.slips import rearranged, slips

any_speed = settings(deadline=None)


def bet(spot, stake=10_00):
    return Bet(SPOTS[spot], stake)


def test_the_worked_example():
    inside = [SpotEntry(spot, 10_00) for spot in ("17", "17-20", "16-17-19-20", "dozen-2")]
    bets = expand([*inside, SpotEntry("black", 25_00)])

    returned = returns(bets, ZeroRule.NONE)

    assert total(bets) == 65_00
    assert (returned[17], returned[20], returned[0]) == (710_00, 350_00, 0)


@pytest.mark.parametrize("zero_rule", ZeroRule)
def test_every_spot_pays_its_odds_on_all_37_numbers(zero_rule):
    for spot in rulebook.KIND:
        paid = [settle_bet(bet(spot), number, zero_rule).returned for number in range(37)]

        assert paid == [rulebook.pays(spot, 10_00, n, zero_rule) for n in range(37)], spot


def test_every_spot_returns_exactly_36_of_37_without_a_zero_rule():
    for spot in rulebook.KIND:
        paid = sum(settle_bet(bet(spot), number, ZeroRule.NONE).returned for number in range(37))

        assert Fraction(paid, 37 * 10_00) == Fraction(36, 37), spot
        assert return_to_player(SPOTS[spot], ZeroRule.NONE) == Fraction(36, 37), spot


@pytest.mark.parametrize(
    ("table", "on_even_money"),
    [("european", 37), ("low-stakes", 37), ("partage", 74), ("french", 73)],
)
def test_the_edge_of_every_spot_of_every_table(table, on_even_money):
    rules = rulebook.TABLES[table]

    assert {spot.id: house_edge(spot, rules.zero_rule) for spot in rules.spots} == {
        spot: Fraction(1, on_even_money if spot in rulebook.EVEN_MONEY else 37)
        for spot in rulebook.offered(table)
    }


@pytest.mark.parametrize("spot", rulebook.EVEN_MONEY)
@pytest.mark.parametrize(
    ("zero_rule", "expected"),
    [
        (ZeroRule.NONE, ("lost", 0, 0)),
        (ZeroRule.LA_PARTAGE, ("halved", 5_00, 0)),
        (ZeroRule.EN_PRISON, ("imprisoned", 0, 1)),
    ],
)
def test_zero_is_neither_even_nor_low_and_follows_the_zero_rule(spot, zero_rule, expected):
    settled = settle_bet(bet(spot), 0, zero_rule)

    assert (settled.outcome, settled.returned, settled.depth) == expected


@pytest.mark.parametrize("zero_rule", ZeroRule)
@pytest.mark.parametrize("spot", ["dozen-1", "column-3", "dozens-1-2", "columns-2-3", "26"])
def test_a_zero_rule_spares_only_even_money(spot, zero_rule):
    settled = settle_bet(bet(spot), 0, zero_rule)

    assert (settled.outcome, settled.returned, settled.depth) == ("lost", 0, 0)


@pytest.mark.parametrize("table", rulebook.TABLES)
@pytest.mark.parametrize("number", [0, 36])
def test_a_straight_on_either_end_of_the_layout_is_taken_and_paid(table, number):
    rules = rulebook.TABLES[table]
    bets = expand([SpotEntry(str(number), 1_00)])

    check(bets, rules)

    assert returns(bets, rules.zero_rule)[number] == 36_00


@pytest.mark.parametrize("stake", [0, -1, -10_00])
def test_a_stake_below_a_cent_cannot_hide_behind_another_on_its_spot(stake):
    with pytest.raises(ValueError, match="less than a cent"):
        expand([SpotEntry("red", 20_00), SpotEntry("red", stake)])


@pytest.mark.parametrize(("spot", "number"), [("red", 0), ("dozens-1-2", 1)])
def test_half_a_cent_is_never_rounded(spot, number):
    with pytest.raises(ValueError, match="whole number of cents"):
        settle_bet(bet(spot, 1_01), number, ZeroRule.LA_PARTAGE)


@pytest.mark.parametrize("spot", rulebook.EVEN_MONEY)
@pytest.mark.parametrize(
    ("depth", "on_its_numbers"), [(1, ("freed", 10_00, 0)), (2, ("held", 0, 1))]
)
def test_a_prisoner_on_all_37_numbers(spot, depth, on_its_numbers):
    fates = [settle_prisoner(bet(spot), depth, number) for number in range(37)]

    assert [(fate.outcome, fate.returned, fate.depth) for fate in fates] == [
        ("held", 0, 2),
        *(on_its_numbers if n in rulebook.COVERS[spot] else ("lost", 0, 0) for n in range(1, 37)),
    ]


@any_speed
@given(slips(), st.data())
def test_the_order_and_splitting_of_entries_change_nothing(slip, data):
    assert expand(data.draw(rearranged(slip))) == expand(slip)


@any_speed
@given(slips(), st.sampled_from(ZeroRule), st.integers(0, 36))
def test_the_quote_is_what_settlement_pays_and_what_the_odds_say(slip, zero_rule, number):
    bets = expand(slip)

    quoted = returns(bets, zero_rule)[number]

    assert quoted == sum(settle_bet(each, number, zero_rule).returned for each in bets)
    assert quoted == sum(rulebook.pays(b.spot.id, b.stake, number, zero_rule) for b in bets)


@any_speed
@given(slips())
def test_over_the_whole_wheel_any_slip_returns_36_stakes_to_the_cent(slip):
    bets = expand(slip)

    assert sum(returns(bets, ZeroRule.NONE)) == 36 * total(bets)
