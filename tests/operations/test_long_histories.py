"""A page of recent things reads no more when there is more behind it."""

from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from backoffice.reconciliation import moments_of, reconcile, wallets_at
from casino.models import Player
from tests.benchmarks import large_site
from tests.support.pages import client_for
from tests.support.players import make_player
from tests.support.work import work_of

pytestmark = [pytest.mark.django_db, pytest.mark.slow]

PAGES = [
    "/wallet/",
    "/fairness/history/",
    "/fairness/history/?table=french",
    "/api/v1/wallet/",
    "/api/v1/wallet/transfers/",
]


def player_with(*sessions):
    """One session a day, each of so many spins."""
    player = make_player()
    history = large_site.History(player, Random(1))
    for day, spins in enumerate(sessions, start=-len(sessions)):
        history.add_session(timezone.now() + timedelta(days=day), spins)
    history.store()
    return player


def work_for(client, path):
    assert client.get(path).status_code == 200
    return work_of(lambda: client.get(path))


def test_a_players_wallet_and_history_read_about_as_much_after_ten_times_the_spins(clock):
    # The last sessions are alike, as each page sums up that one.
    short, long = (client_for(player_with(*[spins] * 20, 20)) for spins in (20, 200))

    growth = {path: work_for(long, path) / work_for(short, path) for path in PAGES}

    assert {path: times for path, times in growth.items() if times > 2} == {}


def test_a_days_reconciliation_reads_a_wallet_that_lay_still_once(clock):
    def work_with_more(players):
        for _ in range(players):
            player_with(5)
        clock.wait(days=7)
        since, before = moments_of(timezone.localdate())
        whole = work_of(lambda: reconcile(since, before))
        return whole, work_of(lambda: wallets_at(before, Player.objects.all()))

    (whole, one_reading), (more_whole, more_reading) = work_with_more(10), work_with_more(40)

    assert more_whole - whole < 1.5 * (more_reading - one_reading)
