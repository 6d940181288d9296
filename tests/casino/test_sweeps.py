"""Leases, heartbeats and failures: what every sweep has."""

import threading
from datetime import timedelta

import pytest
from django.db.models.functions import Now
from django.utils import timezone

from casino import sweeps
from casino.models import Player, SweepState
from casino.sweeps import leases
from casino.sweeps.schedule import Declared
from tests.support.clients import at_once
from tests.support.pages import client_for, rows_of, text_of
from tests.support.players import make_player, make_staff
from tests.support.processes import wait_for

pytestmark = pytest.mark.usefixtures("transactional_db")

MINUTE = timedelta(minutes=1)


def on_a_machine(function, every=MINUTE):
    """The sweep as one worker knows it: two of these share only the database."""
    return Declared("remind", every, function)


def test_a_sweep_that_outlasts_its_term_is_not_overlapped(monkeypatch):
    monkeypatch.setattr(leases, "RENEWAL_GAP", timedelta(seconds=0.05))
    runs, began, may_end = [], threading.Event(), threading.Event()

    def slow():
        runs.append("slow")
        began.set()
        sweeps.note_progress()
        assert may_end.wait(60)

    def meanwhile():
        try:
            assert began.wait(60)
            SweepState.objects.update(held_until=Now() - MINUTE)
            renewed = SweepState.objects.filter(held_until__gt=Now(), heartbeat_at__isnull=False)
            wait_for(renewed.exists)
            on_a_machine(lambda: runs.append("overlap")).run()
        finally:
            may_end.set()

    at_once([on_a_machine(slow).run, meanwhile])
    on_a_machine(lambda: runs.append("next")).run()

    assert runs == ["slow", "next"]


@pytest.mark.parametrize(
    ("seconds_left", "runs"), [(25, 0), (-1, 1), (365 * 86_400, 1)], ids=["held", "over", "absurd"]
)
def test_a_killed_workers_lease_blocks_only_for_its_term(seconds_left, runs):
    SweepState.objects.create(name="remind")
    assert leases.Lease("remind").take()
    SweepState.objects.update(held_until=Now() + timedelta(seconds=seconds_left))
    done = []

    on_a_machine(lambda: done.append(1)).run()

    assert len(done) == runs


def test_a_run_that_has_lost_its_lease_stops_at_the_next_row(monkeypatch):
    monkeypatch.setattr(leases, "TERM", timedelta())
    make_player()
    done = []

    on_a_machine(lambda: sweeps.for_each(Player.objects.all(), done.append)).run()

    assert (done, SweepState.objects.get().heartbeat_at) == ([], None)


def test_a_slow_sweep_is_due_by_its_heartbeat_whatever_was_restarted(clock):
    done = []
    for minutes in (0, 59, 1, 30, 30):
        clock.wait(minutes=minutes)
        hourly = on_a_machine(lambda: done.append(f"{timezone.now():%H:%M}"), 60 * MINUTE)
        hourly.run(only_if_due=True)

    assert done == ["13:00", "14:00"]


@pytest.mark.once  # on PostgreSQL, a moved clock is itself a reason for 503
def test_a_sweep_that_keeps_failing_is_named_while_the_others_run(clock, client, settings):
    settings.METRICS_TOKEN = "t" * 16
    assert client.get("/healthz").json()["overdue_sweeps"] == sorted(sweeps.declared())
    sweeps.expect_all()
    assert client.get("/healthz").json()["overdue_sweeps"] == []

    clock.wait(minutes=3)
    on_a_machine(lambda: 1 / 0).run()
    for name in sweeps.declared().keys() - {"remind"}:
        Declared(name, MINUTE, lambda: None).run()
    clock.wait(seconds=7)

    health = client.get("/healthz").json()
    assert (health["status"], health["last_sweep_age"]) == ("ok", 7)
    assert health["overdue_sweeps"] == ["remind"]
    metrics = client.get("/metrics", headers={"Authorization": f"Bearer {'t' * 16}"}).text
    assert {
        'fairwheel_sweep_overdue{sweep="remind"} 1.0',
        'fairwheel_sweep_overdue{sweep="deliver_email"} 0.0',
        'fairwheel_sweep_failures_total{sweep="remind"} 1.0',
        'fairwheel_sweep_age_seconds{sweep="deliver_email"} 7.0',
        "fairwheel_oldest_waiting_mail_age_seconds 0.0",
    } <= {*metrics.splitlines()}
    front = client_for(make_staff("Support")).get("/admin/")
    assert "Overdue sweeps: remind." in text_of(front)
    assert ["remind", "Overdue", "None yet", "1 (last 7 seconds ago)"] in rows_of(front, "Sweeps")
