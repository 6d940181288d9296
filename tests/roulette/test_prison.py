"""Every path through the prison, played through the real service. Red 1 frees a red prisoner."""

import json
from collections import Counter

import pytest

from backoffice.audit import run_audit
from casino.refusals import Refusal
from roulette import prison
from roulette.models import Table
from roulette.table_changes import set_status
from tests.support.clients import Api, HttpApi, at_once
from tests.support.players import dollars, make_player, make_staff, rig, rotate, spin

RED, BLACK = 1, 2
TEN = dollars(10)


def french(player, bets=None, **more):
    return spin(player, bets or {}, "french", **more)


def verdicts(round):
    return [(each["outcome"], each["depth"], each["returned"]) for each in round.prisoners]


def waiting(player):
    prisoners = Api(player).get("tables/french/").json()["prisoners"]
    return [(each["spot"], each["stake"], each["depth"]) for each in prisoners]


def assert_books(player, *, balance, on_table=0):
    """The wallet and the sums of its transfers both give these dollars, and the audit passes."""
    accounts = Counter()
    for transfer in player.transfers.all():
        accounts[transfer.source] -= transfer.amount
        accounts[transfer.target] += transfer.amount
    wallet = Api(player).get("wallet/").json()

    assert (wallet["balance"], wallet["on_table"]) == (dollars(balance), dollars(on_table))
    assert (accounts["player"], accounts["table"]) == (dollars(balance), dollars(on_table))
    assert accounts["house"] == dollars(1000 - balance - on_table)
    assert run_audit().faults == []


def set_french(status):
    set_status(slug="french", status=status, actor=make_staff())


@pytest.fixture
def imprisoned(funded):
    """The round in which zero took $10 on red to prison."""
    rig(funded, 0)
    return french(funded, {"red": TEN})


def test_zero_imprisons_even_money_and_nothing_else(funded):
    rig(funded, 0)

    round = french(funded, {0: TEN, "dozen-1": TEN, "red": TEN, "dozens-1-2": TEN})

    assert [bet["outcome"] for bet in round.bets] == ["won", "lost", "imprisoned", "lost"]
    assert (round.staked, round.returned, round.prisoners) == (dollars(40), dollars(360), [])
    assert waiting(funded) == [("red", TEN, 1)]
    assert_books(funded, balance=1320, on_table=10)


@pytest.mark.parametrize(
    ("numbers", "fates"),
    [
        pytest.param([RED], ["freed"], id="freed"),
        pytest.param([BLACK], ["lost"], id="lost"),
        pytest.param([0, BLACK], [2, "lost"], id="zero twice, then lost"),
        pytest.param([0, RED, RED], [2, 1, "freed"], id="zero twice, then freed"),
        pytest.param([0, RED, BLACK], [2, 1, "lost"], id="lost on the way out"),
        pytest.param([0, RED, 0], [2, 1, 2], id="back in on the way out"),
        pytest.param([0, 0, RED, RED], [2, 2, 1, "freed"], id="zero three times"),
    ],
)
@pytest.mark.slow
def test_spins_with_no_new_bets_decide_a_prisoner(funded, imprisoned, numbers, fates):
    for number, fate in zip(numbers, fates, strict=True):
        rig(funded, number)

        round = french(funded)

        held = isinstance(fate, int)
        back = TEN if fate == "freed" else 0
        assert verdicts(round) == [("held", fate, 0) if held else (fate, 0, back)]
        assert (round.bets, round.staked, round.returned) == ([], 0, back)
        assert waiting(funded) == ([("red", TEN, fate)] if held else [])
        assert_books(funded, balance=1000 if back else 990, on_table=10 if held else 0)


@pytest.mark.slow
def test_zero_three_times_under_one_seed(funded):
    rig(funded, 0, 0, 0)

    rounds = [french(funded, {"odd": TEN}) for _ in range(3)]

    assert [round.nonce for round in rounds] == [0, 1, 2]
    assert waiting(funded) == [("odd", TEN, 2), ("odd", TEN, 2), ("odd", TEN, 1)]
    assert_books(funded, balance=970, on_table=30)


def test_a_prisoner_shows_in_the_round_and_its_receipt(api, funded, imprisoned):
    rig(funded, RED)

    round = api.spin({}, "french").json()

    freed = {"spot": "red", "stake": TEN, "returned": TEN, "outcome": "freed", "depth": 0}
    assert round["prisoners"] == [{"round": str(imprisoned.id), **freed}]
    assert json.loads(round["receipt"]["payload"])["prisoners"] == round["prisoners"]
    assert (round["net"], round["balance"]) == (TEN, dollars(1000))


def test_a_new_bet_on_the_prisoners_spot_wins_while_the_prisoner_is_only_freed(funded, imprisoned):
    rig(funded, RED)

    round = french(funded, {"red": dollars(500)})

    assert (round.bets[0]["returned"], verdicts(round)) == (dollars(1000), [("freed", 0, TEN)])
    assert_books(funded, balance=1500)


def test_prisoners_on_one_spot_never_merge(funded, imprisoned):
    rig(funded, 0, RED)
    second = french(funded, {"red": dollars(5)})

    round = french(funded)

    assert [each["round"] for each in round.prisoners] == [str(imprisoned.id), str(second.id)]
    assert verdicts(round) == [("held", 1, 0), ("freed", 0, dollars(5))]
    assert_books(funded, balance=990, on_table=10)


def test_of_opposite_prisoners_one_is_freed_and_the_other_lost(funded):
    rig(funded, 0, BLACK)
    french(funded, {"red": TEN, "black": dollars(25)})
    assert_books(funded, balance=965, on_table=35)

    assert verdicts(french(funded)) == [("lost", 0, 0), ("freed", 0, dollars(25))]
    assert_books(funded, balance=990)


def test_a_prisoner_counts_toward_no_limit_and_no_conflict(funded, imprisoned):
    Table.objects.filter(slug="french").update(allows_conflicts=False, max_spots=1, max_total=TEN)
    rig(funded, BLACK)

    assert french(funded, {"black": TEN}).returned == dollars(20)
    assert_books(funded, balance=1000)


def test_a_player_whose_last_money_is_in_prison_can_still_spin_for_it(db):
    player = make_player(funds=TEN)
    rig(player, 0, RED)
    french(player, {"red": TEN})

    assert french(player).balance == TEN


def test_a_prisoner_outlives_rotations(funded, imprisoned):
    rotate(funded, "one")
    rotate(funded, "two")
    assert waiting(funded) == [("red", TEN, 1)]
    rig(funded, RED)

    assert verdicts(french(funded)) == [("freed", 0, TEN)]
    assert_books(funded, balance=1000)


@pytest.mark.parametrize("table", ["european", "partage", "second-french"])
def test_a_spin_at_another_table_leaves_a_prisoner_alone(api, funded, imprisoned, table):
    copy = Table.objects.get(slug="french")
    copy.pk, copy.slug = None, "second-french"
    copy.save()
    rig(funded, RED)

    assert api.spin({}, table).json()["code"] == "no_bets"
    assert spin(funded, {"black": TEN}, table).prisoners == []
    assert waiting(funded) == [("red", TEN, 1)]
    assert_books(funded, balance=980, on_table=10)


def test_a_prisoner_is_its_own_players_alone(funded, imprisoned):
    other = make_player(funds=TEN)

    assert french(other, {"red": TEN}).prisoners == []
    assert Api().get("tables/french/").json()["prisoners"] == []
    assert waiting(funded) == [("red", TEN, 1)]


def test_a_spin_sent_twice_moves_a_prisoner_one_step(funded, imprisoned):
    rig(funded, 0, RED, RED)
    french(funded)

    assert french(funded, key="again") == french(funded, key="again")
    assert waiting(funded) == [("red", TEN, 1)]
    assert_books(funded, balance=990, on_table=10)


def test_two_tabs_at_once_free_a_prisoner_once(server, funded, imprisoned):
    rig(funded, RED, RED)
    tabs = [HttpApi(server, funded) for _ in range(2)]

    answers = at_once(lambda tab=tab: tab.spin({}, "french").json() for tab in tabs)

    assert {answer.get("code", answer.get("returned")) for answer in answers} == {TEN, "no_bets"}
    assert_books(funded, balance=1000)


def test_a_paused_table_keeps_its_prisoners(funded, imprisoned):
    set_french(Table.Status.PAUSED)
    prison.refund_at_retired_tables()

    with pytest.raises(Refusal, match="closed"):
        french(funded)
    assert_books(funded, balance=990, on_table=10)


def test_a_retired_table_refunds_its_prisoners_whole_once_and_with_a_receipt(funded, imprisoned):
    rig(funded, 0)
    french(funded)
    set_french(Table.Status.RETIRED)

    prison.refund_at_retired_tables()
    prison.refund_at_retired_tables()

    receipt = json.loads(funded.receipts.get(type="refund").payload)
    assert receipt["reason"] == "table_retired"
    assert receipt["prisoners"] == [
        {"round": str(imprisoned.id), "spot": "red", "stake": TEN, "depth": 2}
    ]
    assert waiting(funded) == []
    assert_books(funded, balance=1000)


def test_la_partage_gives_half_back_and_imprisons_nothing(funded):
    rig(funded, 0)

    round = spin(funded, {"even": TEN, "columns-1-2": TEN}, "partage")

    assert [(bet["outcome"], bet["returned"]) for bet in round.bets] == [
        ("halved", dollars(5)),
        ("lost", 0),
    ]
    assert_books(funded, balance=985)
