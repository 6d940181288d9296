"""Each rule that is written a second time, for speed or for the audit, against its home."""

from itertools import product

import pytest
from django.db import transaction
from django.test import override_settings
from hypothesis import example, given
from hypothesis import settings as hypothesis
from hypothesis import strategies as st

from backoffice.audit.protection import Breaches
from casino.refusals import Refusal
from responsible_gaming import breaks, reality_checks
from responsible_gaming.bars import bars_of, breaks_in_force
from responsible_gaming.meters import meter_before, meter_of, meters_of
from responsible_gaming.models import Break, Limit
from responsible_gaming.usage import limits_of, uses_of
from tests.support.players import deposit, dollars, make_player, make_staff, spin
from tests.support.protection import (
    WEDNESDAY_NOON,
    exclude,
    let_return,
    refused,
    set_limit,
    time_out,
)
from wallet import pending

pytestmark = pytest.mark.django_db

KINDS, PERIODS = ("deposit", "loss", "wager", "time"), ("day", "week", "month")
EVERY_NUMBER = dict.fromkeys(range(37), 100)  # loses a dollar whatever comes


def is_accepted(action, *arguments):
    try:
        action(*arguments)
    except Refusal:
        return False
    return True


@pytest.mark.slow
def test_staffs_list_of_breaks_is_what_bars_play(clock):
    one, two = make_staff(), make_staff()

    def lift(player):
        if suspension := bars_of(player, clock.now).suspension:
            breaks.lift_suspension(suspension, proposed_by=one, approved_by=two)

    steps = {
        "time out": time_out,
        "exclude": exclude,
        "exclude for good": lambda player: exclude(player, None),
        "return": let_return,
        "suspend": lambda player: breaks.suspend(actor=one, player=player, reason="Seen"),
        "lift": lift,
    }
    hours = st.sampled_from([1, 23, 24, 200 * 24, 400 * 24])

    @hypothesis(max_examples=10)
    @given(st.lists(st.tuples(st.sampled_from(list(steps)), hours), max_size=6))
    @example([("exclude", 200 * 24), ("return", 23), ("lift", 1), ("exclude", 1)])
    @example([("suspend", 1), ("exclude for good", 400 * 24), ("lift", 1), ("return", 24)])
    def check(history):
        clock.set(WEDNESDAY_NOON)
        player = make_player()
        for step, wait in history:
            is_accepted(steps[step], player)
            clock.wait(hours=wait)
            listed = breaks_in_force().filter(player=player)
            assert set(listed) == set(bars_of(player, clock.now).breaks)

    check()


def test_a_kind_of_break_that_no_code_knows_bars_play(clock, funded):
    taken = Break.objects.create(player=funded, kind="court_order", started_at=clock.now)
    clock.wait(days=1000)

    assert refused(spin, funded, {"red": 100}) == refused(deposit, funded, 100) == "suspended"
    assert list(breaks_in_force()) == [taken]


@pytest.mark.slow
def test_a_temporary_match_holds_while_the_other_account_is_barred(clock):
    one, two = make_staff(), make_staff()

    def lift(player):
        if suspension := bars_of(player, clock.now).suspension:
            breaks.lift_suspension(suspension, proposed_by=one, approved_by=two)

    steps = {
        "time out": time_out,
        "suspend": lambda player: breaks.suspend(actor=one, player=player, reason="Seen"),
        "lift": lift,
        "unknown": lambda player: player.breaks.create(kind="court_order", started_at=clock.now),
    }

    @hypothesis(max_examples=10)
    @given(st.lists(st.tuples(st.sampled_from(list(steps)), st.integers(1, 30)), max_size=5))
    @example([("time out", 23), ("lift", 1), ("suspend", 30), ("lift", 1), ("unknown", 1)])
    def check(history):
        clock.set(WEDNESDAY_NOON)
        player, other = make_player(), make_player()
        player.matches.create(other=other, found_at=clock.now, is_temporary=True)
        for step, wait in history:
            is_accepted(steps[step], other)
            clock.wait(hours=wait)
            assert bars_of(player, clock.now).is_held == bool(bars_of(other, clock.now).breaks)

    check()


@pytest.mark.slow
def test_the_history_counts_the_transfers_that_a_limit_counted_at_the_time(clock, settings):
    settings.CASHIER = "bank"
    endings = {
        "none": lambda payment: None,
        "confirm": lambda payment: pending.confirm_deposit(payment, received=payment.amount),
        "reject": pending.reject_deposit,
        "sweep": lambda payment: pending.lapse_overdue_deposits(),
    }

    def deposited(meter):
        return [meter.used("deposit", period) for period in PERIODS]

    @hypothesis(max_examples=10)
    @given(st.lists(st.tuples(st.sampled_from(list(endings)), st.integers(1, 200)), max_size=4))
    @example([("reject", 1), ("confirm", 1), ("none", 200), ("sweep", 200), ("confirm", 200)])
    def check(history):
        clock.set("2027-03-01T12:00Z")
        player, seen = make_player(), {}

        def look(**wait):
            clock.wait(**wait)
            seen[clock.now] = deposited(meter_of(player, clock.now))
            clock.wait(seconds=1)

        for n, (ending, hours) in enumerate(history):
            payment = deposit(player, dollars(10 * 2**n))
            look(hours=hours)
            is_accepted(endings[ending], payment)
            look(seconds=1)
        assert {moment: deposited(meter_before(player, moment)) for moment in seen} == seen

    check()


def test_the_audit_names_just_the_credits_that_the_guard_refuses(clock, settings):
    settings.CASHIER = "bank"
    hours = st.integers(1, 30)

    def credit(payment):
        pending.confirm_deposit(payment, received=payment.amount)

    @hypothesis(max_examples=10)
    @given(st.lists(st.tuples(st.sampled_from(["break", "announce"]), hours), max_size=4))
    @example([("announce", 1), ("break", 25), ("announce", 1)])
    @example([("announce", 1), ("break", 1)])
    def check(history):
        clock.set(WEDNESDAY_NOON)
        player = make_player()
        for step, wait in history:
            is_accepted(time_out if step == "break" else lambda each: deposit(each, 1000), player)
            clock.wait(hours=wait)
        for payment in player.payments.all():
            with transaction.atomic(), override_settings(WALLET_GUARDS=[]):
                credit(payment)
                faults = list(Breaches(player, before=WEDNESDAY_NOON.replace(year=2030)))
                transaction.set_rollback(True)
            assert bool(faults) != is_accepted(credit, payment)

    check()


@pytest.mark.slow
def test_the_guard_the_meters_and_the_audit_agree(clock):
    pauses = st.sampled_from([1, 59, 60, 150, 14 * 60, 15 * 60, 86_400, 5 * 86_400])
    sizes = {"deposit": dollars(1004), "loss": dollars(40), "wager": dollars(150), "time": 3}

    def readings(meter):
        return [meter.used(*each) for each in product(KINDS, PERIODS)]

    def audit_would_name(action, player, what):
        with transaction.atomic(), override_settings(WALLET_GUARDS=[]):
            action(player, what)
            faults = list(Breaches(player, before=WEDNESDAY_NOON.replace(year=2030)))
            transaction.set_rollback(True)
        return bool(faults)

    @hypothesis(max_examples=10)
    @given(
        st.sampled_from(KINDS),
        st.sampled_from(PERIODS),
        st.lists(st.tuples(pauses, st.booleans()), min_size=5, max_size=8),
    )
    @example("time", "day", [(pause, True) for pause in (1, 150, 840, 60, 59, 60, 60, 60)])
    @example("deposit", "week", [(pause, False) for pause in (1, 1, 1, 86_400, 5 * 86_400)])
    def check(kind, period, history):
        clock.set("2027-01-31T23:50Z")  # ten minutes before a new day, week and month
        player = make_player(funds=dollars(1000))
        reality_checks.set_interval(player=player, minutes=120)
        set_limit(player, kind, period, sizes[kind])
        for pause, spins in history:
            clock.wait(seconds=pause)
            present = readings(meter_of(player, clock.now))
            assert readings(meters_of([player.pk], clock.now)[player.pk]) == present
            assert readings(meter_before(player, clock.now)) == present
            action, what = (spin, EVERY_NUMBER) if spins else (deposit, dollars(2))
            assert audit_would_name(action, player, what) != is_accepted(action, player, what)

    check()


def test_everyones_use_takes_two_queries(clock, django_assert_num_queries):
    players = [make_player(funds=dollars(100 + n)) for n in range(3)]
    for player in players:
        for kind in KINDS:
            set_limit(player, kind, "week", dollars(500))
        spin(player, EVERY_NUMBER)
    clock.wait(minutes=2, seconds=1)
    spin(players[0], EVERY_NUMBER)
    limits = list(Limit.objects.order_by("pk"))

    with django_assert_num_queries(2):
        uses = uses_of(limits, clock.now)

    assert [use.used for use in uses] == [
        *(10_000, 200, 7400, 2),
        *(10_100, 100, 3700, 0),
        *(10_200, 100, 3700, 0),
    ]
    assert uses == [use for player in players for use in limits_of(player, clock.now)]
