"""A closed slip is played before anything else, and is judged only by the player's own doing."""

import json
from datetime import timedelta

import pytest
from django.conf import settings
from django.db import OperationalError, connection, transaction
from django.urls import reverse

from backoffice.audit.history import check_round
from backoffice.reconciliation import reconcile, table_returns
from backoffice.voids import void_round
from casino.lock import locked
from casino.models import Player
from fairness.models import Round, SharedSpin, Slip
from fairness.shared import spins
from fairness.verifier.reading import read_history
from responsible_gaming import breaks, caps
from responsible_gaming.closing import close_account
from responsible_gaming.models import Attempt, IdentityMatch, SiteCap
from responsible_gaming.records import Records
from roulette import tasks
from roulette.models import Table
from roulette.shared.due import play_due_slips
from roulette.verifier.history import check_history
from tests.fairness.histories import exported
from tests.support.clients import Api, refusal
from tests.support.players import balance, dollars, make_player, make_staff, spin, withdraw
from tests.support.protection import exclude, lose, refused, set_limit, time_out
from tests.support.shared import close, next_spin, put, rig_table, slip_body

STAKE = dollars(100)


@pytest.fixture
def loser(db, clock):
    """Has all their money on red, at a table whose ball will land on black."""
    player = make_player(funds=STAKE)
    rig_table(17)
    put(player, {"red": STAKE})
    return player


def empty_and_close(player):
    if balance(player):
        withdraw(player, balance(player))
    close_account(player=player)


def cap(player):
    caps.tighten_cap(
        actor=make_staff(), player=player, kind="loss", period="day", cap=1, reason="Asked"
    )


WAYS_OUT = {
    "timed_out": time_out,
    "self_excluded": exclude,
    "suspended": lambda player: breaks.suspend(actor=make_staff(), player=player, reason="Why"),
    "wager_limit": lambda player: set_limit(player, "wager", "day", 1),
    "loss_limit": cap,
}
WAYS_TO_SPEND = [lambda player: withdraw(player, STAKE), lambda player: spin(player, {1: STAKE})]


@pytest.mark.parametrize("way_out", [*WAYS_OUT.values(), lambda each: close_account(player=each)])
def test_nothing_that_is_done_after_the_close_comes_before_the_slip(loser, clock, faults, way_out):
    closed = close(clock)
    clock.wait(seconds=3)
    stale = Player.objects.get(pk=loser.pk)
    stale.has_slip = False  # as if read before the slip was put down
    stale.save()
    way_out(stale)

    round = loser.rounds.get()
    assert (round.net, round.played_at, balance(loser)) == (-STAKE, closed.closes_at, 0)
    assert faults() == []


@pytest.mark.parametrize("spend", WAYS_TO_SPEND)
def test_money_that_a_known_number_has_lost_cannot_be_spent(loser, clock, faults, spend):
    closed = close(clock)
    for _ in range(2):  # each refusal rolls the round back
        clock.wait(seconds=3)
        assert refused(spend, loser) == "insufficient_funds"

    play_due_slips()
    assert (loser.rounds.get().played_at, balance(loser)) == (closed.closes_at, 0)
    assert faults() == []


def test_a_request_after_the_deadline_closes_the_spin_for_good_though_it_is_refused(loser, clock):
    api = Api(loser)
    clock.wait(seconds=20)

    assert refusal(api.post("wallet/withdrawals/", {"amount": STAKE})) == (
        422,
        "insufficient_funds",
    )
    assert (spins.open_spin("salon").nonce, loser.rounds.get().net) == (1, -STAKE)


def test_no_transaction_that_could_be_rolled_back_closes_a_spin(loser, clock):
    clock.wait(seconds=20)
    with locked(loser):
        assert not loser.rounds.exists()
        with pytest.raises(RuntimeError, match="durable"):
            spins.close_if_due(spins.open_spin("salon"))
    assert spins.open_spin("salon").nonce == 0


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        *WAYS_OUT.items(),
        ("insufficient_funds", lambda player: withdraw(player, 1)),
        ("account_closed", empty_and_close),
    ],
)
def test_a_slip_that_no_longer_fits_is_dropped_whole(loser, clock, faults, reason, change):
    clock.wait(seconds=5)
    change(loser)
    before = balance(loser)
    closed = close(clock)
    tasks.play_due_slips()

    said = json.loads(loser.receipts.latest("number").payload)
    assert (said["type"], said["reason"], said["slip_version"]) == ("dropped_slip", reason, 1)
    assert (said["server_seed"], said["number"]) == (closed.server_seed, 17)
    assert "$100.00" in loser.notices.get(kind="slip_dropped").message
    assert (balance(loser), loser.rounds.count(), Attempt.objects.count()) == (before, 0, 0)
    assert faults() == []


def cap_everyone(amount, at):
    SiteCap.objects.create(
        group="everyone", kind="wager", period="day", amount=amount, at=at, actor=make_staff()
    )


def test_what_someone_who_knows_the_number_could_bring_about_waits(loser, clock, settings, faults):
    clock.wait(seconds=1)
    Table.objects.update(status="retired", max_even_money=100)
    cap_everyone(100, clock.now)
    barred = make_player()
    exclude(barred)
    IdentityMatch.objects.create(player=loser, other=barred, ground="name", found_at=clock.now)
    settings.IDENTITY_CHECK_REQUIRED = True
    assert refused(put, loser, {"red": 100}) == "under_review"
    close(clock)
    play_due_slips()

    assert loser.rounds.get().net == -STAKE
    assert faults() == []


def test_a_reality_check_and_the_pace_hold_from_the_next_slip(funded, clock, settings):
    spin(funded, {17: 100})
    put(funded, {17: 100})
    clock.wait(seconds=19)
    spin(funded, {17: 100})
    settings.JURISDICTION = "gb"
    funded.play_sessions.update(check_due_at=clock.now)
    close(clock)
    next_spin(clock)

    play_due_slips()
    assert refused(put, funded, {17: 100}) == "reality_check_due"
    assert funded.play_sessions.get().spins == funded.rounds.count() == 3


def test_a_cap_for_everyone_cannot_be_passed_by_spinning_beside_a_slip(funded, clock, faults):
    cap_everyone(STAKE, clock.now)
    put(funded, {"red": STAKE})
    lose(funded, STAKE)
    close(clock)
    play_due_slips()

    assert (Slip.objects.get().reason, faults()) == ("wager_limit", [])


def test_a_shared_round_counts_towards_limits_and_is_news_for_the_markers(funded, clock):
    set_limit(funded, "loss", "day", STAKE)
    rig_table(17)
    put(funded, {"red": STAKE})
    Player.objects.update(has_news=False)
    close(clock)
    play_due_slips()

    assert Player.objects.get(pk=funded.pk).has_news
    assert refused(spin, funded, {17: 100}) == "loss_limit"


def test_the_slip_follows_a_later_operation_and_the_next_follows_the_slip(loser, clock, faults):
    start = clock.now
    clock.wait(seconds=60)  # on a server whose clock is ahead, while nobody has closed the spin
    with locked(loser) as last_operation:
        pass
    clock.set(start)
    close(clock)
    with locked(loser) as following:
        played_at = loser.rounds.get().played_at

    tick = timedelta(microseconds=1)
    assert (played_at, following) == (last_operation + tick, last_operation + 2 * tick)
    assert faults() == []


def test_an_operation_beside_an_open_slip_has_the_present_time(loser, clock):
    clock.wait(seconds=5)
    with locked(loser) as now:
        assert now == clock.now


def test_a_slow_clock_cannot_change_a_slip_once_the_spin_has_closed(loser, clock):
    start, seen = clock.now, spins.open_spin("salon")
    close(clock)
    clock.set(start)

    with transaction.atomic():
        assert not spins.count_in(seen, players=-1, stakes={"red": -STAKE}, countdown=None)
    assert refused(put, loser, {}, server_seed_hash=seen.server_seed_hash) == "no_more_bets"


def test_a_deadline_from_a_wrong_clock_does_not_stop_the_table(loser, clock):
    SharedSpin.objects.update(closes_at=clock.now + timedelta(days=365))
    clock.wait(seconds=1)
    play_due_slips()

    assert loser.rounds.get().played_at == clock.now


def test_no_client_can_send_a_shared_rounds_key(loser, clock):
    close(clock)
    play_due_slips()
    assert refused(spin, loser, {"red": STAKE}, "salon", key=loser.rounds.get().key) == "invalid"


@pytest.mark.parametrize("path", ["/wallet/", "/fairness/history/", "/api/v1/export/"])
def test_a_signed_in_read_plays_the_slip_that_is_due(loser, clock, path):
    client = Api(loser).client
    clock.wait(seconds=20)

    assert client.get(path).status_code == 200
    assert Round.objects.count() == 1


def test_the_desk_plays_everyones_slips(loser, clock):
    client = Api(make_staff()).client
    clock.wait(seconds=20)
    client.get("/admin/")
    assert Round.objects.count() == 1


def read_only(execute, sql, *more):
    if sql.lstrip().startswith(("UPDATE", "INSERT")):
        raise OperationalError("attempt to write a readonly database")
    return execute(sql, *more)


def test_reads_go_on_while_the_database_takes_no_writes(loser, clock):
    api = Api(loser)
    clock.wait(seconds=20)
    with connection.execute_wrapper(read_only):
        assert api.get("shared-tables/salon/").json()["last"] is None
        assert api.get("shared-tables/salon/slip/").json()["slip"]["staked"] == STAKE
    assert api.get("shared-tables/salon/slip/").json()["round"]["number"] == 17


def test_the_books_the_evidence_and_a_void_see_an_ordinary_round(loser, clock, faults):
    start = clock.now
    close(clock)
    play_due_slips()
    round, end = loser.rounds.get(), clock.now + timedelta(seconds=1)

    books = reconcile(start, end)
    assert [check.name for check in books.checks if check.difference] == []
    assert [(each.table, each.staked) for each in table_returns(start, end)] == [("salon", STAKE)]
    assert str(round.id) in "".join(dict(Records(loser).files())["rounds.csv"])
    assert check_round(round) == []
    assert (void_round(round).amount, balance(loser)) == (STAKE, STAKE)
    assert check_history(read_history(json.dumps(exported(loser)).encode())).faults == []


def test_polling_a_slip_does_not_put_off_the_idle_sign_out_and_changing_it_does(funded, clock):
    api = Api(funded)
    for version in (1, 2):
        clock.wait(seconds=settings.IDLE_SIGN_OUT.seconds - 60)
        body = slip_body({}, spins.open_spin("salon").server_seed_hash, version)
        assert api.put("shared-tables/salon/slip/", body).status_code == 200
    clock.wait(seconds=settings.IDLE_SIGN_OUT.seconds - 60)
    assert api.get("shared-tables/salon/slip/").status_code == 200
    clock.wait(seconds=60)
    assert refusal(api.get("shared-tables/salon/slip/")) == (403, "not_signed_in")


def test_a_closed_slip_that_cannot_be_played_yet_does_not_seem_lost(loser, clock):
    api, closed = Api(loser), close(clock)
    with connection.execute_wrapper(read_only):
        waiting = api.get("shared-tables/salon/slip/").json()
    played = api.get("shared-tables/salon/slip/").json()

    assert waiting == {"slip": None, "round": None, "unplayed": closed.server_seed_hash}
    assert (list(played), played["round"]["number"]) == (["slip", "round"], 17)


def test_panic_drops_the_chips_that_are_on_and_refuses_the_next(loser, clock, faults):
    clock.wait(seconds=5)
    panic = {"hours": 24, "account": loser.public_id}
    Api(loser).client.post(reverse("protection:time_out"), panic)
    close(clock)
    next_spin(clock)

    assert refused(put, loser, {"red": 100}) == "timed_out"
    assert (Slip.objects.get().reason, balance(loser), faults()) == ("timed_out", STAKE, [])
