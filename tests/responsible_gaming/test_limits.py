import pytest

from casino.refusals import Refusal
from responsible_gaming import caps, limits
from responsible_gaming.refusals import DepositLimitReached
from responsible_gaming.usage import limits_of
from tests.support.players import deposit, dollars, make_staff, rig, spin, withdraw
from tests.support.protection import (
    confirm,
    exclude,
    lose,
    play_for,
    refused,
    set_limit,
    time_out,
    win,
)
from wallet import corrections
from wallet.pending import confirm_deposit

pytestmark = pytest.mark.usefixtures("clock")

RED = {"red": 100}


def cap(player, kind, period, amount):
    caps.tighten_cap(
        actor=make_staff(), player=player, kind=kind, period=period, cap=amount, reason="Worried"
    )


# What counts


def test_a_first_limit_applies_at_once_and_may_be_reached_exactly(player):
    set_limit(player, "deposit", "day", dollars(100))

    assert refused(deposit, player, dollars(100.01)) == "deposit_limit"
    deposit(player, dollars(100))
    assert refused(deposit, player, dollars(1)) == "deposit_limit"


def test_a_withdrawal_gives_no_deposit_allowance_back(player):
    set_limit(player, "deposit", "day", dollars(100))
    deposit(player, dollars(100))
    withdraw(player, dollars(100))

    with pytest.raises(DepositLimitReached):
        deposit(player, dollars(1))


@pytest.mark.parametrize("kind", ["loss", "wager", "time"])
def test_zero_is_a_limit(funded, kind):
    set_limit(funded, kind, "month", 0)

    assert refused(spin, funded, RED) == f"{kind}_limit"


def test_what_was_used_before_the_limit_was_set_counts(funded):
    lose(funded, dollars(30))

    assert set_limit(funded, "deposit", "week", dollars(1200)).remaining == dollars(200)
    assert set_limit(funded, "wager", "week", dollars(40)).remaining == dollars(10)
    assert refused(spin, funded, {"red": dollars(11)}) == "wager_limit"


def test_a_spin_has_to_fit_the_loss_limit_even_if_it_would_win(funded):
    set_limit(funded, "loss", "day", dollars(50))
    lose(funded, dollars(30))

    assert refused(win, funded, dollars(21)) == "loss_limit"
    lose(funded, dollars(20))


def test_winnings_make_room_under_a_loss_limit_and_none_under_a_wager_limit(funded):
    win(funded, dollars(40))

    loss = set_limit(funded, "loss", "day", dollars(10))
    assert (loss.used, loss.remaining) == (dollars(-40), dollars(50))
    assert set_limit(funded, "wager", "day", dollars(50)).remaining == dollars(10)


def test_a_correction_gives_no_allowance_back(funded):
    set_limit(funded, "loss", "day", dollars(30))
    lose(funded, dollars(30))
    corrections.adjust(player=funded, amount=dollars(30), reference="goodwill")

    assert refused(spin, funded, RED) == "loss_limit"


def test_a_spin_for_prisoners_alone_passes_no_money_limit(funded):
    rig(funded, 0)
    spin(funded, {"red": dollars(10)}, table="french")
    set_limit(funded, "loss", "day", 0)
    set_limit(funded, "wager", "day", 0)

    assert spin(funded, {}, table="french").prisoners


def test_time_is_the_gaps_within_sessions(funded, clock):
    play_for(funded, clock, 12)
    clock.wait(minutes=15, seconds=1)
    play_for(funded, clock, 7)
    clock.wait(seconds=1)
    spin(funded, RED)

    assert set_limit(funded, "time", "day", 20).used == 19
    clock.wait(minutes=1)
    spin(funded, RED)
    assert refused(spin, funded, RED) == "time_limit"


def test_a_session_across_midnight_gives_each_day_its_own_minutes(funded, clock):
    clock.set("2027-01-13T23:50Z")
    play_for(funded, clock, 25)
    set_limit(funded, "time", "day", 15)

    assert set_limit(funded, "time", "week", 100).used == 25
    assert refused(spin, funded, RED) == "time_limit"
    assert set_limit(funded, "time", "day", 15).used == 15


def test_every_period_applies_and_the_refusal_names_the_tightest(player):
    set_limit(player, "deposit", "day", dollars(100))
    set_limit(player, "deposit", "month", dollars(60))
    deposit(player, dollars(50))

    with pytest.raises(Refusal) as caught:
        deposit(player, dollars(70))

    assert caught.value.as_json() == {
        "code": "deposit_limit",
        "message": "This would pass your monthly deposit limit of $60.00. You have $10.00 left, "
        "and it resets on 1 February 2027, 00:00 UTC.",
        "period": "month",
        "remaining": dollars(10),
        "resets_at": "2027-02-01T00:00:00Z",
    }


@pytest.mark.parametrize("kind", ["deposit", "wager"])
@pytest.mark.parametrize(
    ("period", "first_moment", "turnover"),
    [
        ("day", "2027-01-20T00:00+01:00", "2027-01-21T00:00+01:00"),
        ("day", "2027-03-28T00:00+01:00", "2027-03-29T00:00+02:00"),  # 23 hours
        ("day", "2027-10-31T00:00+02:00", "2027-11-01T00:00+01:00"),  # 25 hours
        ("week", "2027-03-22T00:00+01:00", "2027-03-29T00:00+02:00"),
        ("week", "2027-12-27T00:00+01:00", "2028-01-03T00:00+01:00"),
        ("month", "2027-10-01T00:00+02:00", "2027-11-01T00:00+01:00"),  # ends on a 31st
        ("month", "2028-02-01T00:00+01:00", "2028-03-01T00:00+01:00"),
    ],
)
def test_a_period_turns_over_at_local_midnight(
    funded, clock, settings, kind, period, first_moment, turnover
):
    settings.TIME_ZONE = "Europe/Stockholm"
    use = {"deposit": deposit, "wager": lambda player, cents: spin(player, {"red": cents})}[kind]
    set_limit(funded, kind, period, dollars(10))
    clock.set(first_moment)
    use(funded, dollars(10))

    clock.set(turnover)
    assert limits_of(funded, clock.now)[0].used == 0
    ends = clock.now
    clock.wait(milliseconds=-1)
    assert limits_of(funded, clock.now)[0].resets_at == ends
    assert refused(use, funded, dollars(1)) == f"{kind}_limit"
    clock.set(turnover)
    use(funded, dollars(10))


def test_a_machine_with_a_slow_clock_cannot_spend_yesterdays_allowance(player, clock):
    set_limit(player, "deposit", "day", dollars(10))
    clock.set("2027-01-14T00:00:05Z")
    deposit(player, dollars(10))

    clock.set("2027-01-13T23:59:55Z")
    assert refused(deposit, player, dollars(10)) == "deposit_limit"


# Changing a limit


@pytest.mark.parametrize("wanted", [dollars(500), None])
def test_loosening_waits_a_day_however_old_the_limit_and_is_then_confirmed(player, clock, wanted):
    set_limit(player, "deposit", "day", dollars(100))
    clock.wait(days=400)

    set_limit(player, "deposit", "day", wanted)
    assert refused(deposit, player, dollars(101)) == "deposit_limit"
    clock.wait(hours=24, seconds=-1)
    assert refused(confirm, player, "deposit", "day") == "cooling_off"
    clock.wait(seconds=1)
    assert refused(deposit, player, dollars(101)) == "deposit_limit"

    assert confirm(player, "deposit", "day").limit.amount == wanted
    deposit(player, dollars(500))
    assert refused(confirm, player, "deposit", "day") == "nothing_pending"


@pytest.mark.parametrize("amount", [dollars(99), dollars(100)])
def test_a_decrease_or_the_same_amount_cancels_the_increase(player, clock, amount):
    set_limit(player, "deposit", "day", dollars(100))
    set_limit(player, "deposit", "day", dollars(500))
    set_limit(player, "deposit", "day", amount)
    clock.wait(hours=25)

    assert refused(confirm, player, "deposit", "day") == "nothing_pending"
    assert refused(deposit, player, amount + 1) == "deposit_limit"


def test_a_new_request_starts_the_wait_again(player, clock):
    set_limit(player, "loss", "day", dollars(100))
    set_limit(player, "loss", "day", dollars(500))
    clock.wait(hours=23)
    set_limit(player, "loss", "day", dollars(200))
    clock.wait(hours=23)

    assert refused(confirm, player, "loss", "day") == "cooling_off"


def test_an_increase_lapses_after_seven_days_without_any_sweep(player, clock):
    for period in ("day", "week"):
        set_limit(player, "loss", period, dollars(100))
        set_limit(player, "loss", period, dollars(500))

    clock.wait(days=8, seconds=-1)
    confirm(player, "loss", "day")
    clock.wait(seconds=2)
    assert refused(confirm, player, "loss", "week") == "nothing_pending"


def test_the_sweep_says_once_that_an_increase_is_ready_and_later_notes_its_lapse(player, clock):
    set_limit(player, "loss", "day", dollars(100))
    set_limit(player, "loss", "day", dollars(500))
    limits.follow_up_increases()
    assert not player.notices.exists()

    clock.wait(hours=25)
    limits.follow_up_increases()
    limits.follow_up_increases()
    assert "from $100.00 to $500.00" in player.notices.get(dismissed_at=None).message

    clock.wait(days=7)
    limits.follow_up_increases()
    assert not player.notices.filter(dismissed_at=None).exists()
    assert [str(change) for change in player.limit_changes.order_by("id")] == [
        "Daily loss limit: set to $100.00",
        "Daily loss limit: change from $100.00 to $500.00 requested",
        "Daily loss limit: change to $500.00 lapsed",
    ]


def test_on_a_break_limits_tighten_and_do_not_loosen(player, clock):
    set_limit(player, "loss", "day", dollars(100))
    set_limit(player, "loss", "day", dollars(500))
    time_out(player, hours=48)
    clock.wait(hours=25)

    assert refused(confirm, player, "loss", "day") == "timed_out"
    assert refused(set_limit, player, "loss", "day", None) == "timed_out"
    assert set_limit(player, "loss", "day", dollars(50)).limit.amount == dollars(50)


def test_an_exclusion_cancels_increases_and_keeps_limits(player, clock):
    set_limit(player, "loss", "day", dollars(100))
    set_limit(player, "loss", "day", dollars(500))

    exclude(player)

    (use,) = limits_of(player, clock.now)
    assert (use.limit.amount, use.is_pending) == (dollars(100), False)


def test_pending_deposits_that_no_longer_fit_lapse(player, settings):
    settings.CASHIER = "bank"
    confirm_deposit(deposit(player, dollars(30)), received=dollars(30))
    for amount in (40, 50, 20):
        deposit(player, dollars(amount))

    set_limit(player, "deposit", "day", dollars(100))

    assert [*player.payments.order_by("created_at").values_list("status", flat=True)] == [
        "completed",
        "pending",
        "lapsed",
        "pending",
    ]


# Caps


def test_the_lower_of_cap_and_limit_applies(player, clock):
    set_limit(player, "deposit", "day", dollars(100))
    cap(player, "deposit", "day", dollars(60))
    assert refused(deposit, player, dollars(61)) == "deposit_limit"

    set_limit(player, "deposit", "day", None)
    clock.wait(hours=25)
    confirm(player, "deposit", "day")
    assert refused(deposit, player, dollars(61)) == "deposit_limit"

    set_limit(player, "deposit", "day", dollars(20))
    assert refused(deposit, player, dollars(21)) == "deposit_limit"


def test_a_cap_alone_stops_spins_and_one_person_cannot_loosen_it(funded):
    cap(funded, "wager", "week", dollars(5))

    assert refused(spin, funded, {"red": dollars(6)}) == "wager_limit"
    assert refused(cap, funded, "wager", "week", dollars(6)) == "not_possible"


def test_staff_decline_only_the_request_that_they_saw(player):
    set_limit(player, "loss", "day", dollars(100))
    seen = set_limit(player, "loss", "day", dollars(900)).limit
    newer = set_limit(player, "loss", "day", dollars(110)).limit
    staff = make_staff()

    assert refused(caps.decline_increase, actor=staff, limit=seen, reason="No") == "nothing_pending"
    caps.decline_increase(actor=staff, limit=newer, reason="Your losses have grown")
    assert player.notices.get().message.endswith("Our reason: Your losses have grown")
