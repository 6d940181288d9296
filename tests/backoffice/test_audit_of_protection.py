"""The audit finds what got past a guard. Here the guard is taken away, so that something does."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from backoffice.audit import run_audit
from backoffice.audit.recheck import breaches_between
from casino.models import Player
from responsible_gaming import limits
from responsible_gaming.models import Limit
from tests.support.players import deposit, dollars, make_player, spin
from tests.support.protection import confirm, exclude, lose, play_for, set_limit, time_out
from wallet.pending import confirm_deposit, reject_deposit

pytestmark = pytest.mark.usefixtures("clock")


def faults():
    return [str(fault) for fault in run_audit().faults]


@pytest.mark.parametrize(
    ("kind", "most", "written"),
    [("loss", 1100, "$11.00"), ("wager", 1100, "$11.00"), ("time", 0, "0 minutes")],
)
def test_it_names_the_spin_that_passed_a_limit(funded, settings, kind, most, written):
    lose(funded, 1000)
    set_limit(funded, kind, "week", most)
    settings.WALLET_GUARDS = []

    round = spin(funded, {"red": 200})

    assert faults() == [
        f"Round {round.id} of {funded.email}: It passed the weekly {kind} limit of {written}."
    ]


def test_it_names_the_deposit_that_passed_a_limit(funded, settings):
    set_limit(funded, "deposit", "day", dollars(1005))
    settings.WALLET_GUARDS = []
    deposit(funded, dollars(5))

    payment = deposit(funded, dollars(1))

    assert faults() == [
        f"Deposit {payment.id} of {funded.email}: It passed the daily deposit limit of $1,005.00."
    ]


@pytest.mark.parametrize("take", [time_out, exclude])
def test_it_finds_play_and_credits_during_a_break(funded, settings, take):
    settings.CASHIER = "bank"
    announced = deposit(funded, dollars(5))
    take(funded)
    settings.WALLET_GUARDS = []

    confirm_deposit(announced, received=dollars(5))
    spin(funded, {"red": 100})

    assert ["during a break" in fault for fault in faults()] == [True, True]


@pytest.mark.parametrize("days_before", [0, 3])
def test_a_range_shows_the_spins_in_a_break_whenever_that_began(
    funded, clock, settings, days_before
):
    spin(funded, {"red": 100})
    exclude(funded)
    stopped = make_player(funds=100)
    spin(stopped, {"red": 100})
    exclude(stopped)
    clock.wait(days=days_before)
    settings.WALLET_GUARDS = []

    round = spin(funded, {"red": 100})

    found = breaches_between(clock.now - timedelta(days=1), clock.now + timedelta(days=1))
    assert [fault.record for fault in found] == [f"Round {round.id} of {funded.email}"]


def test_it_finds_a_limit_that_was_loosened_early_or_by_hand(player, clock):
    set_limit(player, "loss", "day", 100)
    set_limit(player, "loss", "day", 900)
    Limit.objects.update(confirm_from=clock.now)
    confirm(player, "loss", "day")
    Limit.objects.update(amount=None)

    assert [fault.split(": ")[1] for fault in faults()] == [
        "It was loosened without the wait.",
        "It is not what its changes say.",
    ]


def test_it_judges_by_what_was_in_force_at_the_time(funded, clock, settings):
    play_for(funded, clock, 20)
    settings.CASHIER = "bank"
    set_limit(funded, "deposit", "day", dollars(1100))
    reject_deposit(deposit(funded, dollars(100)))
    deposit(funded, dollars(100))
    for kind in ("deposit", "loss", "wager", "time"):
        set_limit(funded, kind, "day", 0)
    set_limit(funded, "loss", "day", None)
    clock.wait(hours=25)
    limits.follow_up_increases()
    confirm(funded, "loss", "day")
    exclude(funded)

    assert faults() == []


def test_more_players_take_no_more_queries_and_each_breach_is_its_own_players(db, clock, settings):
    def add_player(most):
        player = make_player(funds=dollars(10))
        set_limit(player, "wager", "day", most)
        return spin(player, {"red": 200})

    def check():
        Player.objects.update(has_news=False)
        day = clock.now - timedelta(days=1), clock.now + timedelta(days=1)
        with CaptureQueriesContext(connection) as queries:
            found, breaches = run_audit().faults, breaches_between(*day)
        assert found == breaches
        assert not Player.objects.filter(has_news=True).exists()
        return [fault.record.split()[1] for fault in found], len(queries)

    settings.WALLET_GUARDS = []
    first = add_player(100)
    _, few = check()
    add_player(200)
    set_limit(make_player(funds=100), "wager", "day", 0)
    last = add_player(199)

    assert check() == ([str(first.id), str(last.id)], few)
