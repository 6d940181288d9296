from collections import Counter

import pytest

from roulette.rules.bets import CallEntry, RuleBroken, SpotEntry, expand, total
from roulette.rules.calls import CALLS
from roulette.rules.settlement import ZeroRule, settle_bet
from tests.roulette import rulebook

PRINTED = {
    "voisins": (9, "0-2-3 0-2-3 25-26-28-29 25-26-28-29 4-7 12-15 18-21 19-22 32-35"),
    "tiers": (6, "5-8 10-11 13-16 23-24 27-30 33-36"),
    "orphelins": (5, "1 6-9 14-17 17-20 31-34"),
    "orphelins-plein": (8, "1 6 9 14 17 20 31 34"),
    "jeu-zero": (4, "0-3 12-15 26 32-35"),
    "red-splits": (4, "9-12 16-19 18-21 27-30"),
    "black-splits": (7, "8-11 10-11 10-13 17-20 26-29 28-29 28-31"),
    "finale-0-3": (4, "0-3 10-13 20-23 30-33"),
    "finale-1-4": (4, "1-4 11-14 21-24 31-34"),
    "finale-2-5": (4, "2-5 12-15 22-25 32-35"),
    "finale-3-6": (4, "3-6 13-16 23-26 33-36"),
    "finale-4-7": (4, "4-7 14-17 24-27 34"),
    "finale-5-8": (4, "5-8 15-18 25-28 35"),
    "finale-6-9": (4, "6-9 16-19 26-29 36"),
    "finale-7-10": (3, "7-10 17-20 27-30"),
    "finale-8-11": (3, "8-11 18-21 28-31"),
    "finale-9-12": (3, "9-12 19-22 29-32"),
}

COMPLETES = {
    0: (17, 235),
    1: (27, 297),
    2: (36, 396),
    3: (27, 297),
    **{n: (40, 392) if n % 3 == 2 else (30, 294) for n in range(4, 34)},
    34: (18, 198),
    35: (24, 264),
    36: (18, 198),
}


def chips(call):
    return {bet.spot.id: bet.stake for bet in expand([CallEntry(call, 1)])}


@pytest.mark.parametrize("call", PRINTED)
def test_a_call_places_its_printed_chips(call):
    count, spots = PRINTED[call]

    assert chips(call) == Counter(spots.split())
    assert CALLS[call].size == count


@pytest.mark.parametrize("digit", "0123456789")
def test_a_finale_covers_every_number_that_ends_in_its_digit(digit):
    assert chips(f"finale-{digit}") == {str(n): 1 for n in range(37) if str(n).endswith(digit)}


@pytest.mark.parametrize("reach", range(1, 10))
def test_neighbours_lie_on_each_side_on_the_wheel(reach):
    three_turns = rulebook.WHEEL * 3
    for at, number in enumerate(rulebook.WHEEL, start=37):
        pockets = three_turns[at - reach : at + reach + 1]

        assert chips(f"neighbours-{number}-{reach}") == {str(n): 1 for n in pockets}


def test_neighbours_reach_two_pockets_by_default():
    assert set(chips("Neighbours-0")) == {"3", "26", "0", "32", "15"}


@pytest.mark.parametrize("number", range(37))
def test_a_complete_matches_the_croupiers_figures(number):
    bets = expand([CallEntry(f"complete-{number}", 1)])

    won = sum(settle_bet(bet, number, ZeroRule.NONE).returned - bet.stake for bet in bets)

    assert (total(bets), won) == COMPLETES[number]
    assert chips(f"complete-{number}") == {
        spot: len(covered)
        for spot, covered in rulebook.COVERS.items()
        if number in covered and len(covered) <= 6
    }


def test_voisins_tiers_and_orphelins_cover_the_wheel_exactly_once():
    covered = [n for call in ("voisins", "tiers", "orphelins") for n in CALLS[call].numbers]

    assert sorted(covered) == list(range(37))


def test_there_are_no_other_calls():
    finales, neighbours = 10, 37 * 9

    assert len(CALLS) == len(PRINTED) + finales + neighbours + len(COMPLETES)


def test_a_calls_chips_merge_with_others_on_the_same_spots():
    bets = expand([CallEntry("jeu-zero", 1_00), CallEntry("voisins", 5_00), SpotEntry("15-12", 7)])

    stakes = {bet.spot.id: bet.stake for bet in bets}

    assert (stakes["12-15"], stakes["32-35"], stakes["0-2-3"]) == (6_07, 6_00, 10_00)
    assert total(bets) == 4 * 1_00 + 9 * 5_00 + 7


@pytest.mark.parametrize(
    "call",
    [
        *("neighbours-17-0", "neighbours-17-10", "neighbours-37", "neighbours", "neighbours-"),
        *("finale-10", "finale-1-2", "finale-10-13", "complete-37", "complete", "red", "17", ""),
    ],
)
def test_an_unknown_call_is_named(call):
    with pytest.raises(RuleBroken) as broken:
        expand([CallEntry(call, 1_00)])

    assert (broken.value.rule, broken.value.spots) == ("unknown_spot", (call,))
