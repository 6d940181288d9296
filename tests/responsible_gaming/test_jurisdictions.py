from datetime import datetime

import pytest

from responsible_gaming import cases
from responsible_gaming.tasks import look_for_markers
from tests.support.players import deposit, dollars, spin, withdraw
from tests.support.protection import confirm, refused, set_limit

pytestmark = pytest.mark.usefixtures("clock")

RED = {"red": 100}


def has_case(player):
    look_for_markers()
    return cases.open_case(player) is not None


def test_gb_keeps_five_seconds_between_spins_across_tables(funded, clock, settings):
    spin(funded, RED)
    spin(funded, RED)
    settings.JURISDICTION = "gb"

    clock.wait(seconds=4.9)
    assert refused(spin, funded, {"red": 200}, table="french") == "too_fast"
    clock.wait(seconds=0.2)
    spin(funded, {"red": 200}, table="french")


def test_gb_opens_a_case_above_150_of_net_deposits(player, clock, settings):
    settings.JURISDICTION = "gb"
    deposit(player, dollars(200))
    withdraw(player, dollars(50))
    assert not has_case(player)

    clock.wait(days=29)
    deposit(player, dollars(1))
    assert has_case(player)


def test_se_takes_no_deposit_before_all_three_limits_are_set(player, settings):
    settings.JURISDICTION = "se"
    for period in ("day", "week", "month"):
        assert refused(deposit, player, dollars(5)) == "limit_required"
        set_limit(player, "deposit", period, dollars(100))

    deposit(player, dollars(5))
    assert refused(set_limit, player, "deposit", "week", None) == "limit_required"


def test_a_removal_asked_for_elsewhere_cannot_be_confirmed_in_se(player, clock, settings):
    set_limit(player, "deposit", "day", dollars(100))
    set_limit(player, "deposit", "day", None)
    settings.JURISDICTION = "se"
    clock.wait(days=4)

    assert refused(confirm, player, "deposit", "day") == "limit_required"


@pytest.mark.parametrize(
    ("period", "ready"),
    [("day", "2027-01-16T12:00Z"), ("week", "2027-01-18T00:00Z"), ("month", "2027-02-01T00:00Z")],
)
def test_se_waits_72_hours_and_until_the_period_has_ended(player, clock, settings, period, ready):
    settings.JURISDICTION = "se"
    set_limit(player, "deposit", period, dollars(100))

    limit = set_limit(player, "deposit", period, dollars(200)).limit

    assert limit.confirm_from.replace(microsecond=0) == datetime.fromisoformat(ready)


@pytest.mark.parametrize(("amount", "opens"), [(10_000, False), (10_000.01, True)])
def test_se_opens_a_case_on_a_monthly_limit_above_10000(player, settings, amount, opens):
    settings.JURISDICTION = "se"
    set_limit(player, "deposit", "month", dollars(amount))

    assert has_case(player) == opens
