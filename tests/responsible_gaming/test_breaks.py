from datetime import UTC, datetime

import pytest
from django.db import IntegrityError

from responsible_gaming import breaks, cases, returns
from responsible_gaming.closing import close_account
from responsible_gaming.markers.sweep import look_at_active_players
from responsible_gaming.periods import months_after
from tests.support.players import (
    balance,
    deposit,
    dollars,
    make_player,
    make_staff,
    rig,
    rotate,
    spin,
    withdraw,
)
from tests.support.protection import exclude, let_return, refused, set_limit, time_out
from wallet.ledger import wallet_of
from wallet.pending import confirm_deposit, mark_paid

pytestmark = pytest.mark.usefixtures("clock", "db")

RED = {"red": 100}


def suspend(player):
    return breaks.suspend(actor=make_staff(), player=player, reason="Worried")


@pytest.mark.parametrize("hours", [0, -1, 23, 1009])
def test_a_time_out_of_the_wrong_length_is_refused(player, hours):
    assert refused(time_out, player, hours) == "invalid"
    assert not player.breaks.exists()


@pytest.mark.parametrize(
    ("take", "code"), [(time_out, "timed_out"), (exclude, "self_excluded"), (suspend, "suspended")]
)
def test_a_break_stops_deposits_and_spins_and_nothing_else(funded, take, code):
    take(funded)

    assert refused(deposit, funded, dollars(5)) == code
    assert refused(spin, funded, RED) == code
    assert refused(spin, funded, {"no such spot": 100}) == code
    rotate(funded)
    set_limit(funded, "loss", "day", 0)
    withdraw(funded, dollars(1000))
    assert [str(each) for each in funded.attempts.order_by("at")][:2] == [
        f"Refused {purpose} ({code.replace('_', ' ')})" for purpose in ("deposit", "spin")
    ]


def test_a_spin_sent_again_during_a_break_gives_its_round(funded):
    round = spin(funded, RED, key="once")
    time_out(funded)

    assert spin(funded, RED, key="once") == round


def test_a_time_out_can_be_lengthened_is_never_shortened_and_ends_by_itself(funded, clock):
    for hours in (24, 72, 24):
        time_out(funded, hours)

    clock.wait(hours=72, seconds=-1)
    assert refused(spin, funded, RED) == "timed_out"
    clock.wait(seconds=2)
    spin(funded, RED)


def test_an_exclusion_ends_only_a_day_after_staff_approve_a_request(funded, clock):
    set_limit(funded, "wager", "day", 100)
    exclude(funded, months=6)

    clock.set("2027-07-13T11:59Z")
    assert refused(returns.ask_to_return, player=funded) == "not_possible"
    clock.wait(days=900)
    assert refused(spin, funded, RED) == "self_excluded"
    returns.ask_to_return(player=funded)
    clock.wait(days=30)
    assert refused(spin, funded, RED) == "self_excluded"
    let_return(funded)
    clock.wait(hours=24, seconds=-1)
    assert refused(spin, funded, RED) == "self_excluded"
    clock.wait(seconds=2)
    spin(funded, RED)
    assert refused(spin, funded, RED) == "wager_limit"


@pytest.mark.parametrize("terms", [[None], [12, 6], [6, None]])
def test_the_longest_term_counts_and_an_indefinite_one_is_a_year(player, clock, terms):
    for months in terms:
        exclude(player, months)

    clock.set("2028-01-13T11:59Z")
    assert refused(returns.ask_to_return, player=player) == "not_possible"
    clock.wait(minutes=2)
    returns.ask_to_return(player=player)


def test_a_term_from_the_31st_is_not_cut_short():
    start = datetime(2027, 8, 31, 9, tzinfo=UTC)

    assert months_after(start, 6) == datetime(2028, 3, 1, 9, tzinfo=UTC)
    assert months_after(start, 12) == datetime(2028, 8, 31, 9, tzinfo=UTC)


def test_a_new_exclusion_cancels_a_return_under_way(funded, clock):
    exclude(funded)
    clock.wait(days=200)
    let_return(funded)

    exclude(funded)
    clock.wait(days=2)

    assert refused(spin, funded, RED) == "self_excluded"
    assert funded.return_requests.get().status == "cancelled"


def test_an_earlier_return_does_not_end_a_later_exclusion(funded, clock):
    exclude(funded)
    clock.wait(days=200)
    let_return(funded)
    clock.wait(days=2)

    exclude(funded)
    clock.wait(days=200)

    assert refused(spin, funded, RED) == "self_excluded"


def test_an_exclusion_traps_no_money_and_keeps_a_case_open_until_it_is_paid(funded, settings):
    rig(funded, 0)
    spin(funded, {"red": dollars(10)}, table="french")
    settings.CASHIER = "bank"

    exclude(funded)

    assert (balance(funded), wallet_of(funded).on_table) == (dollars(1000), 0)
    assert "withdraw=all" in funded.notices.get(kind="break_started").link
    payment = withdraw(funded, dollars(1000))
    look_at_active_players()
    case = cases.open_case(funded)
    closing = {"actor": make_staff(), "case": case, "outcome": "no_concern", "note": "Fine"}
    assert refused(cases.close, **closing) == "not_possible"
    mark_paid(payment)
    look_at_active_players()
    assert funded.cases.get().outcome == "paid"


def test_an_unverified_player_can_exclude_themselves(settings):
    settings.VERIFIED_EMAIL_REQUIRED = True
    player = make_player(verified=False)
    assert refused(deposit, player, dollars(5)) == "email_unverified"

    exclude(player)

    assert refused(deposit, player, dollars(5)) == "self_excluded"


def test_a_suspension_takes_two_people_to_end(funded, clock):
    suspension, one, other = suspend(funded), make_staff(), make_staff()
    clock.wait(days=999)

    with pytest.raises(IntegrityError):
        breaks.lift_suspension(suspension, proposed_by=one, approved_by=one)
    assert refused(spin, funded, RED) == "suspended"
    breaks.lift_suspension(suspension, proposed_by=one, approved_by=other)
    spin(funded, RED)


def test_closing_needs_an_empty_balance_and_leaves_no_money_behind(funded, settings):
    rig(funded, 0)
    spin(funded, {"red": dollars(10)}, table="french")
    assert refused(close_account, player=funded) == "not_possible"
    withdraw(funded, dollars(990))
    settings.CASHIER = "bank"
    on_its_way = deposit(funded, dollars(50))

    close_account(player=funded)

    assert (balance(funded), wallet_of(funded).on_table) == (0, 0)
    assert funded.payments.get(status="pending", kind="withdrawal").amount == dollars(10)
    assert refused(confirm_deposit, on_its_way, received=dollars(50)) == "cannot_settle"
    assert refused(deposit, funded, dollars(5)) == "forbidden"


def test_closing_erases_no_exclusion_and_no_ledger(funded):
    exclude(funded)
    withdraw(funded, dollars(1000))

    close_account(player=funded)

    assert (funded.breaks.count(), funded.transfers.count()) == (1, 2)
