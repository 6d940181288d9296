"""A machine's clock runs ahead for a while, and is then corrected."""

import re
from contextlib import contextmanager
from datetime import timedelta
from io import StringIO

import pytest
from django.core.mail import send_mail
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone
from redis import Redis

from backoffice.audit import run_audit
from backoffice.backup.last_taken import last_backup, note_backup
from backoffice.desk.background import background_work
from backoffice.overview.days import sum_finished_days
from casino import outbox
from casino.lock import clock_of, locked, players_ahead, time_for
from casino.models import OutboundEmail, Player, SweepState
from casino.serving import clock_guard
from fairness import export
from responsible_gaming import returns
from responsible_gaming.bars import bars_of
from responsible_gaming.closing import close_account
from responsible_gaming.models import Standing
from responsible_gaming.play_sessions import wrap_up_ended_sessions
from responsible_gaming.reality_checks import tell_of_due_checks
from responsible_gaming.reviews import note_reviewed
from tests.support.clients import Api, refusal
from tests.support.pages import client_for, text_of
from tests.support.players import (
    balance,
    deposit,
    dollars,
    make_player,
    make_staff,
    spin,
    withdraw,
)
from tests.support.processes import free_port
from tests.support.protection import (
    confirm,
    exclude,
    let_return,
    make_check_due_in,
    refused,
    set_limit,
    time_out,
)
from tests.support.shared import put
from tests.support.signing_in import signs_in

pytestmark = pytest.mark.usefixtures("clock")

YEAR = timedelta(days=365)


@contextmanager
def ahead(clock, by=YEAR):
    right = clock.now
    clock.set(right + by)
    yield
    clock.set(right + timedelta(seconds=1))


def only_lock(player):
    with locked(player):
        pass


def leave_a_record(player):
    withdraw(player, dollars(1))


@pytest.fixture(params=[only_lock, leave_a_record])
def put_ahead(request, clock):
    def put_ahead(player):
        with ahead(clock):
            request.param(player)

    return put_ahead


def reset_clocks():
    call_command("reset-clocks", stdout=(out := StringIO()))
    return out.getvalue()


def test_reading_moves_no_clock(clock, funded):
    spin(funded, {"red": 100})
    Player.objects.update(has_news=False)
    before = list(Player.objects.values_list("clock", "has_news"))

    with ahead(clock):
        assert run_audit().faults == []
        "".join(export.history(funded))
        client = Api(funded).client
        for page in ("/wallet/", "/fairness/history/", "/protection/", "/api/v1/limits/"):
            assert client.get(page).status_code == 200

    assert list(Player.objects.values_list("clock", "has_news")) == before


@pytest.mark.parametrize("reader", ["audit", "sums", "desk", "player", "state"])
def test_a_read_that_plays_a_slip_moves_the_clock_only_to_the_close(clock, funded, reader):
    closes_at = put(funded, {"red": 100}).spin.closes_at

    with ahead(clock):
        {
            "audit": run_audit,
            "sums": sum_finished_days,
            "desk": lambda: client_for(make_staff(is_superuser=True)).get("/admin/overview/"),
            "player": lambda: client_for(funded).get("/wallet/"),
            "state": lambda: Api(funded).get("shared-tables/salon/"),
        }[reader]()

    funded.refresh_from_db()
    assert funded.rounds.get().played_at == closes_at
    assert clock_of(funded) == closes_at + timedelta(microseconds=1)
    assert run_audit().faults == []


def test_a_time_out_ends_by_the_real_time(clock, funded, put_ahead):
    taken = time_out(funded, hours=1008)
    put_ahead(funded)

    assert refused(spin, funded, {"red": 100}) == "timed_out"
    assert refused(deposit, funded, dollars(5)) == "timed_out"
    clock.set(taken.until + timedelta(seconds=1))
    assert bars_of(funded, time_for(funded)).breaks == []


def test_a_new_break_begins_at_once_and_lasts_as_long_as_was_asked(clock, funded, put_ahead):
    put_ahead(funded)

    assert abs(time_out(funded).until - clock.now - timedelta(hours=24)) < timedelta(seconds=1)
    assert refused(spin, funded, {"red": 100}) == "timed_out"
    assert str(exclude(funded, 6).until.date()) == "2027-07-13"
    assert refused(spin, funded, {"red": 100}) == "self_excluded"


def test_neither_an_exclusions_term_nor_its_last_day_is_cut_short(clock, funded, put_ahead):
    other = make_player(funds=dollars(10))
    exclude(other, 6)
    clock.wait(days=190)
    let_return(other)
    exclude(funded, 6)
    put_ahead(funded)
    put_ahead(other)

    assert refused(returns.ask_to_return, player=funded) == "not_possible"
    assert refused(spin, other, {"red": 100}) == "self_excluded"
    assert returns.under_way(other, time_for(other))


def test_an_increase_still_cools_off(clock, funded, put_ahead):
    set_limit(funded, "loss", "day", dollars(10))
    set_limit(funded, "loss", "day", dollars(500))
    put_ahead(funded)

    assert refused(confirm, funded, "loss", "day") == "cooling_off"
    clock.wait(hours=24)
    assert confirm(funded, "loss", "day").limit.amount == dollars(500)


def test_the_player_can_withdraw_and_the_audit_names_only_their_clock(funded, put_ahead):
    make_player()
    put_ahead(funded)

    withdraw(funded, balance(funded))

    assert balance(funded) == 0
    assert [fault.record for fault in run_audit().faults] == [f"The clock of {funded.email}"]


def test_the_desk_names_the_player_to_those_who_may_find_players(funded, put_ahead):
    other = make_player()
    put_ahead(funded)

    support, operator = (
        text_of(client_for(make_staff(role)).get("/admin/")) for role in ("Support", "Operator")
    )

    assert re.search(rf"1 player ahead: +{funded}", support)
    assert str(other) not in support
    assert "1 player ahead." in operator


def test_without_a_record_ahead_limits_reset_and_the_clock_can_be_set_back(clock, funded):
    set_limit(funded, "wager", "day", dollars(1))
    with ahead(clock):
        note_reviewed(player=funded)

    spin(funded, {"red": 100})
    assert refused(spin, funded, {"red": 100}) == "wager_limit"
    clock.wait(days=1)
    assert spin(funded, {"red": 100}).played_at == clock.now

    assert reset_clocks() == "Set right the clocks of 1 player.\n"
    funded.refresh_from_db()
    assert clock_of(funded) - clock.now < timedelta(seconds=1)
    assert Standing.objects.get(player=funded).review_due_at < clock.now + YEAR
    assert funded.audit_events.get().action == "clock_reset"
    assert run_audit().faults == []


def test_a_record_ahead_holds_play_until_its_time(clock, funded):
    with ahead(clock, timedelta(hours=3)):
        spin(funded, {"red": 100})
    with ahead(clock):
        only_lock(funded)

    assert refused(spin, funded, {"red": 100}) == "under_review"
    assert refused(deposit, funded, dollars(5)) == "under_review"
    with pytest.raises(CommandError, match="1 player can withdraw, but cannot play"):
        reset_clocks()
    clock.wait(hours=3)
    spin(funded, {"red": 100})
    assert run_audit().faults == []


def test_a_deposit_limit_gives_no_second_allowance_for_a_day_that_has_not_come(clock, player):
    clock.set("2027-01-13T23:30Z")
    set_limit(player, "deposit", "day", dollars(10))
    deposit(player, dollars(10))
    with ahead(clock, timedelta(hours=1)):
        leave_a_record(player)

    assert refused(deposit, player, dollars(10)) == "under_review"


def test_a_session_that_a_sweep_took_for_ended_is_reminded_if_it_goes_on(clock, funded):
    spin(funded, {"red": 100})
    with ahead(clock):
        wrap_up_ended_sessions()
    spin(funded, {"red": 100})
    make_check_due_in(funded, 0)

    tell_of_due_checks()

    assert funded.notices.filter(kind="reality_check").count() == 1


def test_closing_the_account_is_a_way_out(clock, funded):
    with ahead(clock):
        spin(funded, {"red": 100})

    withdraw(funded, balance(funded))
    close_account(player=funded)

    assert not players_ahead().exists()
    assert run_audit().faults == []


def test_a_sign_in_that_was_last_used_ahead_does_not_last_until_then(clock, player):
    with ahead(clock):
        api = Api(player)
        assert api.get("wallet/").status_code == 200

    clock.wait(minutes=30)

    assert refusal(api.get("wallet/")) == (403, "not_signed_in")


def test_setting_the_clocks_back_forgets_only_the_counts_that_are_dated_ahead(clock, db, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/300s/key"}
    early, late = make_player().email, make_player().email
    note_backup()
    with ahead(clock):
        signs_in(early, "a guess")
    signs_in(late, "a guess")
    assert not signs_in(early)

    reset_clocks()

    assert (signs_in(early), signs_in(late)) == (True, False)
    assert last_backup()


def test_counts_that_redis_dated_ahead_are_forgotten_too(db, redis, counting_in_redis, settings):
    settings.ACCOUNT_RATE_LIMITS = {"login_failed": "1/300s/key"}
    early, late = make_player().email, make_player().email
    with Redis.from_url(redis.url) as server:
        signs_in(early, "a guess")
        server.set("another program's", 1)
        for key in server.scan_iter():
            server.expire(key, YEAR)  # Redis stores the date, so this is what a correction leaves
        signs_in(late, "a guess")
        assert not signs_in(early)

        reset_clocks()

        assert (signs_in(early), signs_in(late)) == (True, False)
        assert server.exists("another program's")


def test_clocks_are_set_back_though_redis_is_away(clock, funded, settings):
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    with ahead(clock):
        only_lock(funded)

    with pytest.raises(CommandError, match="Redis failed"):
        reset_clocks()

    assert not players_ahead().exists()


def test_failures_that_are_dated_ahead_are_not_recent_until_then(clock, db):
    def shown_if_they_were_at(moment):
        SweepState.objects.update_or_create(name="remind", defaults={"failed_at": moment})
        OutboundEmail.objects.update(due_at=None, tried_at=moment)
        work = background_work()
        return "recent failures" in " ".join(work.alarms()), work.mail_failed_in_a_day

    send_mail("Hello", "owed", None, ["pat@example.com"])

    assert shown_if_they_were_at(clock.now) == (True, 1)
    assert shown_if_they_were_at(clock.now + YEAR) == (False, 0)


@pytest.mark.parametrize("was_tried", [False, True])
def test_mail_that_is_dated_ahead_is_tried_at_once_and_then_waits_like_any(
    clock, db, settings, was_tried
):
    settings.OUTBOX_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", free_port()
    with ahead(clock):
        send_mail("Hello", "owed", None, ["pat@example.com"])
        if was_tried:
            outbox.deliver()

    outbox.deliver()
    clock.wait(seconds=10)
    outbox.deliver()

    assert OutboundEmail.objects.get().attempts == 1 + was_tried
    assert outbox.oldest_waiting_age() == 10


@pytest.mark.parametrize("minutes", [6, -6, 525_600])
def test_a_server_writes_nothing_while_its_clock_differs_from_postgresqls(clock, db, minutes):
    with connection.cursor() as cursor:
        has_a_clock = connection.vendor == "postgresql"
        right = cursor.execute("SELECT now()").fetchone()[0] if has_a_clock else timezone.now()
    clock.set(right)
    api = Api(player := make_player(funds=dollars(10)))

    with connection.execute_wrapper(clock_guard.refuse_writes):
        clock.set(right + timedelta(minutes=minutes))
        health = api.client.get("/healthz")
        if has_a_clock:
            with pytest.raises(clock_guard.WrongClock):
                withdraw(player, dollars(1))
            assert "This machine's clock says" in health.json()["message"]
        assert health.status_code == (503 if has_a_clock else 200)
        assert balance(player) == dollars(10)

        clock.set(right + timedelta(minutes=4))
        withdraw(player, dollars(1))
        assert api.client.get("/healthz").status_code == 200
