"""Twenty requests at once, to a real server with two workers."""

from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

from tests.support.clients import HttpApi, at_once, refusal
from tests.support.players import dollars, make_player
from tests.support.protection import exclude, set_limit

# Whatever the number, this returns $36 of $37.
EVERY_NUMBER = dict.fromkeys(range(37), 100)


def answers(call):
    return Counter(map(refusal, at_once([call] * 20)))


def test_twenty_deposits_cannot_pass_a_deposit_limit(server):
    player = make_player()
    set_limit(player, "deposit", "month", dollars(50))
    api = HttpApi(server, player)

    outcome = answers(partial(api.post, "wallet/deposits/", {"amount": dollars(10)}))

    assert outcome == {(201, None): 5, (422, "deposit_limit"): 15}
    assert player.attempts.count() == 15


@pytest.mark.parametrize(("kind", "limit"), [("wager", 5 * 37), ("loss", 4 + 37)])
def test_twenty_spins_cannot_pass_a_limit(server, kind, limit):
    player = make_player(funds=dollars(1000))
    set_limit(player, kind, "month", dollars(limit))

    outcome = answers(partial(HttpApi(server, player).spin, EVERY_NUMBER))

    assert outcome == {(201, None): 5, (422, f"{kind}_limit"): 15}


def test_in_gb_tabs_cannot_spin_faster_than_the_minimum(start_server):
    server = start_server("--no-jobs", "--workers", "2", FAIRWHEEL_JURISDICTION="gb")
    player = make_player(funds=dollars(1000))
    tabs = [HttpApi(server, player) for _ in range(4)]

    outcome = at_once(partial(tab.spin, {"red": 100}) for tab in tabs)

    times = sorted(player.rounds.values_list("played_at", flat=True))
    assert set(map(refusal, outcome)) == {(201, None), (422, "too_fast")}
    assert all((b - a).total_seconds() >= 5 for a, b in pairwise(times))


@pytest.mark.django_db(transaction=True)
@pytest.mark.slow
def test_a_sign_up_at_the_moment_of_an_exclusion_is_held():
    for n in range(10):
        first = make_player(email=f"p{n}@example.com")

        _, again = at_once(
            [partial(exclude, first), partial(make_player, email=f"p{n}+2@example.com")]
        )

        assert again.matches.exists()
