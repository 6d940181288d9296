"""Each marker, for a player just at its threshold, and for one just under it."""

from datetime import date

import pytest

from responsible_gaming import cases
from responsible_gaming.models import Severity, Thresholds
from responsible_gaming.tasks import look_for_markers
from tests.support.players import deposit, dollars, make_player, make_staff, spin, withdraw
from tests.support.protection import (
    exclude,
    let_return,
    lose,
    play_for,
    refused,
    set_limit,
    time_out,
    win,
)

pytestmark = pytest.mark.usefixtures("clock", "db")

RED = {"red": 100}


def deposits_in_a_session(player, clock, short):
    spin(player, RED)
    for _ in range(3 - short):
        clock.wait(minutes=4)
        deposit(player, dollars(5))


def deposits_in_a_day(player, clock, short):
    for _ in range(10 - short):
        clock.wait(minutes=30)
        deposit(player, dollars(5))


def one_long_session(player, clock, short):
    play_for(player, clock, 180 - short)


def a_long_day(player, clock, short):
    for minutes in (120, 120, 120 - short):
        play_for(player, clock, minutes)
        clock.wait(minutes=20)


def three_nights(player, clock, short):
    for start, minutes in (
        ("15T23:30", 91),
        ("18T03:00", 61),
        ("22T05:01" if short else "22T04:59", 90),
    ):
        clock.set(f"2027-01-{start}Z")
        play_for(player, clock, minutes)


def a_heavy_loss(player, clock, short):
    lose(player, dollars(400))
    clock.wait(days=29)
    win(player, dollars(100))
    lose(player, dollars(400 - short))


def tripled_stakes(player, clock, short):
    spin(player, {"red": dollars(10)})
    clock.wait(days=20)
    spin(player, {"red": dollars(30 - short)})


def refused_deposits(player, clock, short):
    set_limit(player, "deposit", "day", 0)
    for _ in range(3 - short):
        refused(deposit, player, dollars(5))


def increases(player, clock, short):
    set_limit(player, "loss", "day", dollars(10))
    for more in range(2 - short):
        clock.wait(days=20)
        set_limit(player, "loss", "day", dollars(20 + more))


def a_spin_during_a_break(player, clock, short):
    time_out(player)
    withdraw(player, dollars(5)) if short else refused(spin, player, RED)


def a_deposit_after_an_exclusion(player, clock, short):
    withdraw(player, dollars(1000))
    exclude(player)
    clock.wait(days=200)
    let_return(player)
    clock.wait(days=2)
    if not short:
        deposit(player, dollars(5))


def markers_of(player):
    look_for_markers()
    case = cases.open_case(player)
    return {marker.kind: marker.figures for marker in case.markers.all()} if case else {}


def close_case(player):
    case = cases.open_case(player)
    cases.close(actor=make_staff(), case=case, outcome="contacted", note="Spoke")


@pytest.mark.parametrize("short", [0, 1], ids=["at the threshold", "just under"])
@pytest.mark.parametrize(
    ("behave", "kind", "figures", "severity"),
    [
        (deposits_in_a_session, "chasing", "3 deposits within one session", Severity.HIGH),
        (deposits_in_a_day, "chasing", "10 deposits on 14 January", Severity.HIGH),
        (one_long_session, "long_play", "3 hours in one session", Severity.MEDIUM),
        (a_long_day, "long_play", "6 hours of play on 14 January", Severity.MEDIUM),
        (three_nights, "night_play", "on 3 of 7 nights", Severity.MEDIUM),
        (a_heavy_loss, "heavy_loss", "$700.00 in 30 days", Severity.HIGH),
        (tripled_stakes, "rising_stakes", "$30.00 this week, against $10.00", Severity.MEDIUM),
        (refused_deposits, "pushing_at_limits", "3 refused deposits", Severity.MEDIUM),
        (increases, "pushing_at_limits", "2 requests to raise", Severity.MEDIUM),
        (a_spin_during_a_break, "back_after_a_break", "1 attempt", Severity.HIGH),
        (a_deposit_after_an_exclusion, "back_after_a_break", "deposit of $5.00", Severity.HIGH),
    ],
)
def test_one_sweep_opens_a_case(funded, clock, behave, kind, figures, severity, short):
    clock.wait(days=1)
    behave(funded, clock, short)

    found = markers_of(funded)

    if short:
        assert found == {}
    else:
        assert list(found) == [kind]
        assert figures in found[kind]
        assert cases.open_case(funded).severity == severity
        notice = funded.notices.get(kind="about_your_play")
        assert (figures in notice.message, notice.link) == (True, "/protection/#limits")


@pytest.mark.parametrize(
    ("born", "loss", "opens"),
    [
        (date(2002, 1, 14), 300, True),
        (date(2002, 1, 14), 299, False),
        (date(2002, 1, 13), 300, False),
    ],
)
def test_a_smaller_loss_is_heavy_under_the_age_of_25(born, loss, opens):
    player = make_player(date_of_birth=born, funds=dollars(500))
    lose(player, dollars(loss))

    assert ("heavy_loss" in markers_of(player)) == opens


def test_a_player_has_one_case_which_the_sweep_updates(funded, clock):
    refused_deposits(funded, clock, 0)
    markers_of(funded)
    refused(deposit, funded, dollars(5))
    lose(funded, dollars(400))
    lose(funded, dollars(400))

    assert markers_of(funded) == {
        "pushing_at_limits": "4 refused deposits on 13 January.",
        "heavy_loss": "A net loss of $800.00 in 30 days.",
    }
    assert funded.cases.get().severity == Severity.HIGH
    assert funded.notices.count() == 1


def test_after_a_case_is_closed_only_new_activity_raises_its_marker_again(funded, clock):
    Thresholds.objects.update(loss=dollars(100))
    lose(funded, dollars(150))
    assert "heavy_loss" in markers_of(funded)
    close_case(funded)

    lose(funded, dollars(99))
    assert markers_of(funded) == {}
    lose(funded, dollars(1))
    assert markers_of(funded) == {"heavy_loss": "A net loss of $100.00 since 13 January."}


def test_the_sweep_leaves_alone_those_who_have_done_nothing(funded, django_assert_num_queries):
    look_for_markers()

    with django_assert_num_queries(1):
        look_for_markers()
