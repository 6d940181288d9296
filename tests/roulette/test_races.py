"""Real requests at the same moment, to a server with several processes."""

from collections import Counter
from functools import partial

from fairness.draw import draw
from tests.support.clients import HttpApi, at_once
from tests.support.players import balance, dollars, make_player, rig


def test_twenty_spins_of_the_whole_balance_never_overdraw_it(server):
    player = make_player(funds=dollars(50))
    rig(player, 2)
    api = HttpApi(server, player)

    answers = at_once([partial(api.spin, {"red": dollars(50)})] * 20)

    assert Counter(answer.json().get("code") for answer in answers) == {
        None: 1,
        "insufficient_funds": 19,
    }
    assert balance(player) == 0


def test_twenty_requests_with_one_key_make_one_round(server):
    player = make_player(funds=dollars(50))
    api = HttpApi(server, player)

    answers = at_once([partial(api.spin, {"red": 100}, key="one")] * 20)

    round = player.rounds.get()
    assert {(each.status_code, each.json()["id"]) for each in answers} == {(201, str(round.id))}
    assert balance(player) == dollars(49) + round.returned


def test_twenty_deposits_with_one_key_credit_once_and_withdrawals_never_overdraw(server):
    player = make_player()
    api = HttpApi(server, player)

    deposits = at_once([partial(api.post, "wallet/deposits/", {"amount": 700}, key="one")] * 20)
    withdrawals = at_once([partial(api.post, "wallet/withdrawals/", {"amount": 100})] * 20)

    assert {each.status_code for each in deposits} == {201}
    assert Counter(each.status_code for each in withdrawals) == {201: 7, 422: 13}
    assert balance(player) == 0


def test_spins_racing_rotations_leave_no_gap_and_no_round_on_a_revealed_seed(server):
    player = make_player(funds=dollars(500))
    api = HttpApi(server, player)

    def rotate_once():
        seen = api.get("seeds/").json()["next_server_seed_hash"]
        return api.post("seeds/rotate/", {"client_seed": "mine", "next_server_seed_hash": seen})

    def repeat(call, times):
        return lambda: [call() for _ in range(times)]

    spinners = [repeat(partial(api.spin, {"odd": 100}), 6)] * 10
    answers = at_once([*spinners, repeat(rotate_once, 4), repeat(rotate_once, 4)])

    assert {each.status_code for batch in answers[:10] for each in batch} == {201}
    rotations = [each.json() for batch in answers[10:] for each in batch]
    assert {each.get("code") for each in rotations} <= {None, "seeds_changed"}
    rotations.append(rotate_once().json())
    revealed = [each["revealed"] for each in rotations if "revealed" in each]
    assert sum(each["rounds"] for each in revealed) == player.rounds.count() == 60
    for seeds in revealed:
        rounds = player.rounds.filter(pair__server_seed_hash=seeds["server_seed_hash"])
        assert list(rounds.order_by("played_at").values_list("nonce", "number")) == [
            (nonce, draw(seeds["server_seed"], seeds["client_seed"], nonce))
            for nonce in range(seeds["rounds"])
        ]
