from datetime import timedelta

import pytest

from casino.models import OutboundEmail
from casino.outbox import body_of
from responsible_gaming import reality_checks, reviews, tasks
from responsible_gaming.play_sessions import current_session
from tests.support.clients import Api, refusal
from tests.support.players import dollars, spin
from tests.support.protection import exclude, lose, play_for, refused, win

pytestmark = pytest.mark.usefixtures("clock")

RED = {"red": 100}


def every(player, minutes):
    return reality_checks.set_interval(player=player, minutes=minutes)


def answer(player):
    return reality_checks.acknowledge(player=player)


def test_a_session_starts_with_a_spin_and_ends_after_fifteen_minutes_without_one(funded, clock):
    assert current_session(funded, clock.now) is None
    first = win(funded, dollars(5))
    clock.wait(minutes=14, seconds=59)
    lose(funded, dollars(2))

    session = current_session(funded, clock.now + timedelta(minutes=14))
    assert (session.started_at, session.staked, session.net) == (first.played_at, 700, 300)
    assert current_session(funded, clock.now + timedelta(minutes=15, seconds=1)) is None


def test_a_due_check_stops_play_in_every_tab_and_sign_in_with_no_sweep(funded, clock):
    play_for(funded, clock, 29)
    tab = Api(funded)
    clock.wait(minutes=1, seconds=1)

    assert refusal(tab.spin(RED)) == (422, "reality_check_due")
    tab.client.logout()
    again = Api(funded)
    assert refusal(again.spin(RED)) == (422, "reality_check_due")
    assert again.post("reality-check/acknowledge/").status_code == 200
    assert again.spin(RED).status_code == 201


def test_none_can_be_answered_early_and_the_next_counts_from_the_answer(funded, clock):
    assert refused(answer, funded) == "not_due"
    every(funded, 5)
    spin(funded, RED)
    assert refused(answer, funded) == "not_due"
    clock.wait(minutes=7)

    assert answer(funded).due_at == clock.now + timedelta(minutes=5)
    assert refused(answer, funded) == "not_due"
    assert funded.reality_checks.get().staked == 100


def test_one_that_fell_due_within_a_session_outlasts_it(funded, clock):
    every(funded, 10)
    spin(funded, RED)
    clock.wait(days=3)

    every(funded, 120)
    assert refused(spin, funded, RED) == "reality_check_due"
    answer(funded)
    round = spin(funded, RED)
    assert current_session(funded, clock.now).started_at == round.played_at


def test_one_that_would_fall_after_the_session_never_does(funded, clock):
    spin(funded, RED)
    clock.wait(minutes=31)

    every(funded, 1)
    tasks.remind()
    spin(funded, RED)
    assert not funded.notices.exists()


def test_during_a_session_a_longer_interval_waits_for_the_next_check(funded, clock):
    every(funded, 5)
    spin(funded, RED)

    assert every(funded, 60).minutes == 5
    clock.wait(minutes=6)
    assert refused(spin, funded, RED) == "reality_check_due"
    assert answer(funded).due_at == clock.now + timedelta(minutes=60)


def test_a_shorter_interval_applies_at_once(funded, clock):
    play_for(funded, clock, 12)

    every(funded, 10)

    assert refused(spin, funded, RED) == "reality_check_due"


def test_the_sweep_makes_one_notice_for_each_due_check(funded, clock):
    every(funded, 5)
    lose(funded, dollars(3))
    for _ in range(2):
        tasks.remind()
        clock.wait(minutes=5, seconds=1)
        tasks.remind()
        every(funded, 4)
        tasks.remind()
        answer(funded)

    assert [each.message for each in funded.notices.order_by("created_at")] == [
        f"You have played for {minutes} minutes. You staked $3.00, and $0.00 came back. "
        "Your net result is −$3.00."
        for minutes in (5, 10)
    ]


@pytest.mark.parametrize(("minutes", "emails"), [(59, 0), (61, 1)])
def test_a_session_of_an_hour_is_summed_up_by_e_mail(funded, clock, minutes, emails):
    every(funded, 120)
    play_for(funded, clock, minutes)
    tasks.send_notices()
    assert not OutboundEmail.objects.exists()

    clock.wait(minutes=16)
    tasks.send_notices()
    tasks.send_notices()

    bodies = [body_of(email) for email in OutboundEmail.objects.all()]
    assert ["8 spins in 1 hour 1 minute. You staked $8.00" in body for body in bodies] == [
        True
    ] * emails


def test_a_review_of_limits_is_asked_for_every_six_months(player, clock):
    def asked():
        tasks.send_notices()
        return player.notices.filter(kind="limits_review").count()

    clock.set("2027-07-13T11:59Z")
    assert (reviews.is_owed(player, clock.now), asked()) == (False, 0)
    clock.wait(minutes=2)
    assert (reviews.is_owed(player, clock.now), asked(), asked()) == (True, 1, 1)
    reviews.note_reviewed(player=player)
    assert not reviews.is_owed(player, clock.now)
    clock.set("2028-01-13T12:02Z")
    assert asked() == 2

    exclude(player)
    clock.wait(days=400)
    assert asked() == 2
