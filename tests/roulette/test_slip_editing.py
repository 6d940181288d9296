"""What each click does to a slip, with no server."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roulette.rules.calls import CALLS
from roulette.rules.limits import TableRules, check
from roulette.rules.settlement import ZeroRule
from roulette.rules.spots import SPOTS
from roulette.table.editing import Editor, Reason
from roulette.table.slip import Slip, UnreadableSlip, odds

RULES = TableRules(
    zero_rule=ZeroRule.LA_PARTAGE,
    min_stake=100,
    max_inside=1000,
    max_inside_is_per_number=False,
    max_dozen=5000,
    max_even_money=5000,
    max_24=None,
    max_total=6000,
    max_spots=6,
    allows_conflicts=False,
)


def edited(text, *edits, balance=None, rules=RULES):
    editor = Editor(Slip.read(text), rules, balance)
    editor.apply(edits)
    return editor.slip.text, editor.objection and editor.objection.reason


@pytest.mark.parametrize(
    ("before", "edit", "balance", "after", "reason"),
    [
        ("", "place 17 1000", 1000, "17:1000", None),
        ("17:800", "place 17 500", None, "17:1000", Reason.ADJUSTED),
        ("red:5000", "place odd 5000", None, "red:5000,odd:1000", Reason.ADJUSTED),
        ("", "place 17 500", 333, "17:333", Reason.ADJUSTED),
        ("", "place red 500", 333, "red:332", Reason.ADJUSTED),
        ("17:1000", "place 17 100", None, None, Reason.MAXIMUM),
        ("red:5000,17:950", "place 0 100", None, None, Reason.MAXIMUM),
        ("17:100", "call tiers 100", None, None, Reason.TOO_MANY_SPOTS),
        ("", "place 17 50", None, None, Reason.MINIMUM),
        ("17:100,red:400", "halve", None, None, Reason.MINIMUM),
        ("17:301", "halve", None, None, Reason.ODD_CENTS),
        ("red:202", "halve", None, None, Reason.ODD_CENTS),
        ("red:100", "place black 100", None, None, Reason.CONFLICT),
        ("", "lay dozens-1-2:100", None, None, Reason.NOT_OFFERED),
        ("17:100", "double", 199, None, Reason.NOT_ENOUGH_MONEY),
        ("17:100", "place 0 100", 199, None, Reason.NOT_ENOUGH_FOR_MINIMUM),
        ("17:100", "place 0 100", 100, None, Reason.NO_MONEY),
        ("", "call tiers 100", 0, None, Reason.NO_MONEY),
        ("17:600,0:100", "double", None, None, Reason.MAXIMUM),
        ("17:600,0:600", "move 17 0", None, None, Reason.MAXIMUM),
        ("red:100", "move red black", None, "black:100", None),
        ("17:400", "halve", 0, "17:200", None),
        ("17:100", "remove 0", None, None, None),
        ("17:100", "undo", None, None, None),
    ],
)
def test_an_edit(before, edit, balance, after, reason):
    assert edited(before, edit, balance=balance) == (after or before, reason)


def test_a_refused_edit_does_not_stop_those_sent_with_it():
    assert edited("red:100", "place black 100", "place 17 100") == (
        "red:100,17:100",
        Reason.CONFLICT,
    )


@pytest.mark.parametrize(
    "edit",
    ["", "fly", "place 3-4 100", "place 17 0", "place 17 -1", "place 17 ²",
     "place 17 " + "9" * 5000, "call nothing 100", "lay 17:-100", "lay 17:1.5", "move 17 37",
     "place 17\0 100"],
    ids=range(12),
)  # fmt: skip
def test_nonsense_is_unreadable(edit):
    with pytest.raises(UnreadableSlip):
        edited("17:100", edit)


spots, chips = st.sampled_from(list(SPOTS)), st.sampled_from([50, 101, 500, 2500])
edits = st.one_of(
    st.builds("place {} {}".format, spots, chips),
    st.builds("call {} {}".format, st.sampled_from(list(CALLS)), chips),
    st.builds("move {} {}".format, st.sampled_from(["17", "red"]), spots),
    st.sampled_from(["place 17 500", "place red 500", "remove 17", "double", "halve", "clear"]),
)


@given(st.lists(edits, max_size=25), st.integers(0, 9000))
def test_any_edits_leave_a_slip_that_the_table_takes_and_undo_retraces_them(edits, balance):
    rules, slip, seen = replace(RULES, max_spots=20), Slip(), []
    for edit in edits:
        editor = Editor(Slip.read(slip.text, slip.history), rules, balance)
        editor.apply([edit])
        if editor.slip.stakes != slip.stakes:
            seen.append(slip.stakes)
        slip = editor.slip
        check(slip.bets, rules, may_be_empty=True)
        assert slip.total <= balance

    editor = Editor(slip, rules, balance)
    for stakes in reversed(seen):
        editor.apply(["undo"])
        assert editor.slip.stakes == stakes


def test_a_long_history_loses_only_its_oldest_steps():
    slip = Slip({"17": 100}, tuple({"17": step} for step in range(1, 2000)))

    steps = Slip.read(slip.text, slip.history).steps

    assert 100 < len(steps) < len(slip.steps)
    assert steps == slip.steps[-len(steps) :]


@pytest.mark.parametrize(
    ("zero_rule", "loss"),
    [
        (ZeroRule.NONE, Fraction(1000, 37)),
        (ZeroRule.LA_PARTAGE, Fraction(1000, 74)),
        (ZeroRule.EN_PRISON, Fraction(1000, 73)),
    ],
)
def test_the_odds_of_a_bet_on_red(zero_rule, loss):
    found = odds(Slip({"red": 1000}), zero_rule)

    assert (found.ahead, found.best, found.expected_loss) == (18, 1000, loss)
