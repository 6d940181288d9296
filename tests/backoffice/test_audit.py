import io
from datetime import UTC, datetime
from uuid import UUID

import pytest
import time_machine
from django.core.management import CommandError, call_command

from backoffice.audit import check_round, history_rows, run_audit, snapshot
from backoffice.models import AuditRun
from backoffice.tasks import nightly_audit
from casino import append_only
from casino.lock import locked
from fairness.models import Round, SeedPair
from roulette import prison
from roulette.models import Prisoner
from tests.support.players import dollars, make_player, rig, spin, withdraw
from tests.support.processes import fairwheel
from wallet.ledger import Move, post, wallet_of
from wallet.models import Account, Payment, Transfer

# PostgreSQL cannot drop a trigger in a transaction that has written to its table.
pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def history():
    """Wins, losses, a refunded prisoner and a waiting one, on revealed and secret seeds."""
    player = make_player(funds=dollars(500))
    rig(player, 17, 0)
    spin(player, {17: 100, "red": 500})
    spin(player, {"odd": 300}, "french")
    prison.refund_prisoners(player=player, reason="table_retired")
    withdraw(player, dollars(20))
    rig(player, 0, 0)
    spin(player, {"low": 700}, "french")
    spin(player, {}, "french")
    return player


def tamper(records, **changes):
    with append_only.lifted():
        assert records.update(**changes) == 1


def named():
    return {fault.record for fault in run_audit().faults}


@pytest.mark.parametrize("page", [1, 3, 1000])
def test_a_long_history_is_read_in_pages_to_the_same_rows(history, monkeypatch, page):
    def read():
        found = snapshot.snapshot_of(history)
        rounds = [getattr(each, "round", None) for each in found.receipts()]
        plays = [(*facts, UUID(id)) for *facts, id in found.plays()]
        return list(found.transfers()), list(found.receipts()), rounds, plays

    at_once = read()
    monkeypatch.setattr(snapshot, "SHORT_HISTORY", 0)
    monkeypatch.setattr(history_rows, "PAGE", page)

    assert read() == at_once
    assert at_once[0] == list(history.transfers.order_by("number"))
    assert named() == set()


def test_an_honest_history_passes(history):
    report = run_audit()
    assert (report.faults, report.players, report.receipts) == ([], 1, 8)
    assert [check_round(round) for round in history.rounds.all()] == [[]] * 4


def test_histories_past_the_room_of_a_batch_are_read_alone_and_checked_alike(history, monkeypatch):
    other = make_player(funds=dollars(10))
    spin(other, {"red": 100})
    monkeypatch.setattr(
        snapshot, "ROWS_AT_ONCE", history.transfers.count() + history.receipts.count()
    )
    snapshots = snapshot.snapshots_of([history.pk, other.pk])

    assert sorted(each.short_history is None for each in snapshots) == [False, True]
    assert named() == set()
    for player in (history, other):
        tamper(player.transfers.filter(number=1), reference="changed")
    assert run_audit().unsound == {history.pk, other.pk}


@pytest.mark.once
@pytest.mark.slow
def test_the_command_exits_0_and_then_1_naming_the_record(history):
    assert fairwheel("audit").returncode == 0
    tamper(history.transfers.filter(number=2), amount=1)

    result = fairwheel("audit")

    assert result.returncode == 1
    assert f"Transfer 2 of player {history.pk}: It does not match its hash" in result.stdout
    assert list(AuditRun.objects.order_by("id").values_list("fault_count", flat=True)) == [0, 2]


@pytest.mark.parametrize(
    "change", [{"balance_after": 1}, {"total_staked": 0}, {"kind": "x"}, {"reference": "x"}]
)
@pytest.mark.slow
def test_a_changed_transfer_is_named(history, change):
    tamper(history.transfers.filter(number=3), **change)
    assert f"Transfer 3 of player {history.pk}" in named()


@pytest.mark.parametrize("which", [0, 3], ids=["revealed seed", "secret seed"])
@pytest.mark.parametrize(
    "change", [{"number": 5}, {"returned": 1}, {"balance": 1}, {"bets": 7}, {"nonce": 9}]
)
@pytest.mark.slow
def test_a_changed_round_is_named_and_no_other(history, which, change):
    round = history.rounds.order_by("played_at")[which]
    tamper(Round.objects.filter(pk=round.pk), **change)
    assert named() == {f"Round {round.id}"}


def test_one_round_is_rechecked_for_a_dispute(history):
    round = history.rounds.earliest("played_at")
    tamper(Round.objects.filter(pk=round.pk), number=18)
    round.refresh_from_db()

    assert check_round(round) == [
        "It differs from its signed receipt in: number.",
        "Its seeds and nonce give another number.",
        "The bet on straight 17 was not paid by the rules.",
        "The bet on red was not paid by the rules.",
    ]


@pytest.mark.parametrize("payload", ["", "[]", '{"type": "round"}'])
@pytest.mark.slow
def test_a_changed_receipt_is_named(history, payload):
    tamper(history.receipts.filter(number=3), payload=payload)
    assert f"Receipt 3 of player {history.pk}" in named()


def test_deleted_records_are_named(history):
    last = history.rounds.latest("played_at")
    staked = history.transfers.latest("number")
    with append_only.lifted():
        Round.objects.filter(pk=last.pk).delete()
        Transfer.objects.filter(pk=staked.pk).delete()

    assert {f"Round {last.id}", f"Round {staked.reference}"} <= named()


def test_a_deposit_that_was_given_another_kind_explains_no_transfer(history):
    history.payments.filter(kind="deposit").update(kind="gift")
    assert named() == {f"Transfer 1 of player {history.pk}"}


def test_changed_payments_prisoners_and_seeds_are_named(history):
    withdrawal = history.payments.get(kind="withdrawal")
    prisoner = history.prisoners.get(status="waiting")
    pair = history.seed_pairs.get(revealed_at=None)
    Payment.objects.filter(pk=withdrawal.pk).update(amount=dollars(2000))
    Prisoner.objects.filter(pk=prisoner.pk).update(depth=1)
    SeedPair.objects.filter(pk=pair.pk).update(sealed_next_server_seed=pair.sealed_server_seed)

    assert named() == {str(withdrawal), str(prisoner), str(pair)}


def test_a_well_formed_transfer_that_nothing_explains_is_named(player):
    with locked(player):
        gift = Move(Transfer.Kind.DEPOSIT, Account.CASHIER, Account.PLAYER, 500)
        post(wallet_of(player), gift, reference="none")
    assert named() == {f"Transfer 1 of player {player.pk}"}


def test_missing_guards_are_named():
    output = io.StringIO()
    with append_only.lifted(), pytest.raises(CommandError):
        call_command("audit", stdout=output)
    assert "Trigger wallet_transfer_no_delete" in output.getvalue()


def test_the_nightly_audit_runs_once_from_three_in_the_morning():
    for hour in (1, 2, 3, 4, 23):
        with time_machine.travel(datetime(2027, 3, 2, hour, tzinfo=UTC), tick=False):
            nightly_audit()
    assert [run.finished_at.hour for run in AuditRun.objects.order_by("id")] == [1, 3]
