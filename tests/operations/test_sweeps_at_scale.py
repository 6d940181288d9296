"""Every app's sweeps: one player's trouble stays their own, and idle work does not grow."""

import uuid
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backoffice import alerts
from backoffice import tasks as desk_tasks
from backoffice.models import AlertChoice, LimitReview, SentAlert
from casino import sweeps
from casino.models import Notice, OutboundEmail, Player, SweepState
from responsible_gaming import breaks, tasks
from responsible_gaming.models import (
    Break,
    Case,
    Check,
    Conversation,
    Limit,
    PlaySession,
    Severity,
    Standing,
)
from roulette.models import Prisoner, Table
from tests.support.oversight import record_check, review
from tests.support.payouts import fund, turn_holds_on
from tests.support.players import deposit, dollars, make_player, make_staff, rig, spin, withdraw
from tests.support.protection import exclude, let_return, lose, play_for, set_limit, time_out
from tests.support.work import work_of
from wallet.models import Payment

pytestmark = pytest.mark.usefixtures("clock", "db")


def sweep_all():
    for name, sweep in sweeps.declared().items():
        if name != "nightly_audit":
            with sweeps.rows.running(name):
                sweep.function()


@contextmanager
def failing(player):
    """The database itself refuses every change to this player's row."""
    with connection.cursor() as cursor:
        when = f"BEFORE UPDATE ON casino_player FOR EACH ROW WHEN (OLD.id = {player.pk})"
        if connection.vendor == "sqlite":
            cursor.execute(f"CREATE TRIGGER fail {when} BEGIN SELECT RAISE(ABORT, 'no'); END")
        else:
            cursor.execute(
                "CREATE FUNCTION fail() RETURNS trigger AS 'BEGIN RAISE ''no''; END' "
                f"LANGUAGE plpgsql; CREATE TRIGGER fail {when} EXECUTE FUNCTION fail()"
            )
        yield
        on = "" if connection.vendor == "sqlite" else " ON casino_player"
        cursor.execute(f"DROP TRIGGER fail{on}")


def prison_table():
    return Table.objects.get(zero_rule="en_prison")


def owed_everything(clock):
    """A player for whom each sweep has something to do, two days on."""
    player = make_player(funds=dollars(1000))
    lose(player, dollars(400))
    lose(player, dollars(400))
    rig(player, 0)
    spin(player, {"red": 500}, prison_table().slug)
    set_limit(player, "deposit", "week", dollars(5000))
    set_limit(player, "deposit", "week", dollars(6000))
    Payment.objects.create(
        player=player,
        kind="deposit",
        amount=1,
        reference=f"R{player.pk}",
        created_at=clock.now,
        lapses_at=clock.now,
    )
    Standing.objects.filter(player=player).update(review_due_at=clock.now)
    player.play_sessions.update(check_due_at=clock.now)
    return player


def told(player):
    kinds = {*player.notices.values_list("kind", flat=True)}
    wrapped_up = {"wrapped up"} if player.play_sessions.get().is_wrapped_up else set()
    return kinds | wrapped_up | {*player.prisoners.values_list("status", flat=True)}


def test_one_players_failure_is_logged_and_counted_and_the_rest_go_on(clock, caplog):
    first, broken, last = (owed_everything(clock) for _ in range(3))
    Table.objects.filter(pk=prison_table().pk).update(status="retired")
    clock.wait(days=2)
    everything = {"reality_check", "wrapped up", "increase_ready", "limits_review"}
    everything |= {"about_your_play", "payment_lapsed", "refunded"}

    with failing(broken):
        sweep_all()
    failures = dict(SweepState.objects.values_list("name", "failures"))

    assert told(broken) == {"waiting"}
    assert told(first) == told(last) == everything
    assert failures == {
        "remind": 1,
        "send_notices": 3,
        "look_for_markers": 1,
        "lapse_deposits": 1,
        "refund_at_retired_tables": 1,
    }
    assert f"A sweep failed at casino.Player {broken.pk}" in caplog.messages
    sweep_all()
    assert told(broken) == everything


def copy(row, players, **changes):
    """The same row for each of the players. A change is a function of the player."""
    values = {f.attname: getattr(row, f.attname) for f in row._meta.fields if not f.primary_key}
    values.pop("player_id", None)
    type(row).objects.bulk_create(
        type(row)(player=player, **values | {name: of(player) for name, of in changes.items()})
        for player in players
    )


def add_players_like(model, count):
    alike = {"date_of_birth": model.date_of_birth, "date_joined": model.date_joined}
    players = Player.objects.bulk_create(
        Player(email=f"{uuid.uuid4().hex}@example.com", **alike) for _ in range(count)
    )
    work = (Case, Conversation, LimitReview)
    for table in (Standing, Break, Check, Limit, PlaySession, Prisoner, Notice, *work):
        for row in table.objects.filter(player=model):
            copy(row, players)
    for row in model.payments.all():
        copy(row, players, reference=lambda player: uuid.uuid4().hex[:16])


def test_idle_sweeps_read_no_more_for_more_players(clock, settings):
    excluded, resting, waiting = (make_player(funds=dollars(100)) for _ in range(3))
    rig(waiting, 0)
    spin(waiting, {"red": 500}, prison_table().slug)
    set_limit(waiting, "loss", "day", dollars(50))
    set_limit(waiting, "loss", "day", dollars(60))
    settings.CASHIER = "bank"
    deposit(waiting, dollars(20))
    exclude(excluded)
    time_out(resting, hours=24 * 7)
    Standing.objects.update(review_due_at=clock.now)
    Table.objects.filter(slug="european").update(status="retired")
    clock.wait(days=2)
    sweep_all()

    def idle_work_with_more(count):
        for model in (excluded, resting, waiting):
            add_players_like(model, count)
        OutboundEmail.objects.update(due_at=None, sent_at=clock.now)
        sweep_all()
        clock.wait(minutes=1)
        return work_of(sweep_all)

    few = idle_work_with_more(20)

    assert idle_work_with_more(200) < few + 50


def subscribe(topics=alerts.TOPICS):
    codes = [topic.code for topic in topics]
    alerts.choose(actor=make_staff(is_superuser=True), topics=codes, digest=False)


def test_idle_alerts_read_no_more_for_a_longer_backlog(clock, settings):
    never, expired = make_player(), make_player()
    record_check(expired, valid_until=timezone.localdate())
    review(expired, "deposit", "day", next_on=timezone.localdate() + timedelta(days=1))
    Case.objects.create(player=never, severity=Severity.HIGH, opened_at=clock.now)
    Conversation.objects.create(
        player=never,
        kind="complaint",
        opened_at=clock.now,
        last_message_at=clock.now,
        due_at=clock.now,
    )
    settings.IDENTITY_CHECK_REQUIRED = True
    clock.wait(days=5)

    def idle_work_with_more(count):
        for model in (never, expired):
            add_players_like(model, count)
        AlertChoice.objects.all().delete()
        subscribe()
        alerts.send_alerts(alerts.TOPICS)
        clock.wait(minutes=1)
        return work_of(lambda: alerts.send_alerts(alerts.TOPICS))

    few = idle_work_with_more(5)

    assert idle_work_with_more(55) < few + 50
    # For each pair of players: two checks, a review, a complaint, and a case that is also grave.
    assert SentAlert.objects.count() == 61 * 6


@pytest.mark.once
def test_the_books_are_checked_once_however_many_are_told(funded):
    def reads_with_more(members):
        for _ in range(members):
            subscribe([alerts.BOOKS])
        with CaptureQueriesContext(connection) as queries:
            desk_tasks.watch_the_books()
        return sum("wallet_transfer" in query["sql"] for query in queries)

    assert 0 < reads_with_more(1) == reads_with_more(3)


def test_idle_screening_reads_no_more_for_more_waiting_withdrawals(settings):
    settings.CASHIER = "bank"
    turn_holds_on()
    withdraw(player := fund(make_player(), 100), 100)

    def idle_work_with_more(count):
        add_players_like(player, count)
        tasks.look_for_markers()
        desk_tasks.screen_payouts()
        return work_of(desk_tasks.screen_payouts)

    few = idle_work_with_more(2)

    assert idle_work_with_more(50) < few + 10


@pytest.mark.parametrize("kind", Break.Kind.values)
def test_a_review_that_was_put_off_is_asked_for_as_the_break_ends(player, clock, kind):
    def asked():
        tasks.send_notices()
        return player.notices.filter(kind="limits_review").exists()

    Standing.objects.update(review_due_at=clock.now)
    if kind == "suspension":
        suspension = breaks.suspend(actor=make_staff(), player=player, reason="Checks")
    elif kind == "time_out":
        time_out(player, hours=24)
    else:
        exclude(player)
        clock.wait(days=200)
        assert not asked()
        let_return(player)
    assert not asked()
    clock.wait(hours=23, minutes=50)
    assert not asked()

    clock.wait(minutes=11 if kind != "suspension" else 1)
    if kind == "suspension":
        breaks.lift_suspension(suspension, proposed_by=make_staff(), approved_by=make_staff())

    assert asked()


def test_being_told_something_is_no_reason_to_be_looked_at(
    funded, clock, django_assert_num_queries
):
    play_for(funded, clock, 20)
    lose(funded, dollars(400))
    lose(funded, dollars(400))
    tasks.look_for_markers()
    clock.wait(days=200)
    tasks.remind()
    tasks.send_notices()
    assert funded.notices.count() == 3

    with django_assert_num_queries(1):
        tasks.look_for_markers()
