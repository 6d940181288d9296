from datetime import timedelta

import pytest
import time_machine
from django.db import DatabaseError, IntegrityError, connection, transaction
from django.utils import timezone

from casino import audit_log
from casino.lock import locked
from tests.support.players import balance, deposit, dollars, rig, spin, withdraw
from wallet import corrections
from wallet.ledger import Move, post, wallet_before, wallet_of
from wallet.models import Account, Transfer
from wallet.refusals import InsufficientFunds

GUARDED = {
    "wallet_transfer": "amount",
    "fairness_round": "number",
    "fairness_receipt": "number",
    "casino_auditevent": "id",
}


def test_a_spin_writes_its_stake_the_houses_part_and_its_return(api, funded):
    rig(funded, 17, 0)
    spin(funded, {17: 100, "red": 500})
    spin(funded, {"red": 200})

    transfers = api.get("wallet/transfers/").json()["results"]

    keys = ("number", "kind", "source", "target", "amount", "balance_after")
    assert [tuple(each[key] for key in keys) for each in transfers] == [
        (6, "house", "table", "house", 200, 102800),
        (5, "stake", "player", "table", 200, 102800),
        (4, "return", "table", "player", 3600, 103000),
        (3, "house", "house", "table", 3000, 99400),
        (2, "stake", "player", "table", 600, 99400),
        (1, "deposit", "cashier", "player", 100000, 100000),
    ]


def test_only_spins_change_the_running_totals(funded):
    rig(funded, 1)
    round = spin(funded, {"red": 500})
    withdraw(funded, 100)
    corrections.adjust(player=funded, amount=900, reference="goodwill")
    corrections.undo_round(player=funded, owed=-500, off_table=0, reference=round.id)

    wallet, earlier = wallet_of(funded), wallet_before(funded, round.played_at)
    assert (wallet.balance, wallet.total_staked, wallet.total_returned) == (100800, 500, 1000)
    assert (earlier.balance, earlier.total_staked, earlier.total_returned) == (100000, 0, 0)


def test_a_correction_never_takes_more_than_the_balance(player):
    deposit(player, 300)
    with pytest.raises(InsufficientFunds):
        corrections.adjust(player=player, amount=-301, reference="too much")

    assert corrections.undo_round(player=player, owed=-1000, off_table=0, reference="r") == -300
    assert balance(player) == 0


@pytest.mark.parametrize(("table", "column"), GUARDED.items())
def test_raw_sql_cannot_change_or_remove_a_record(funded, table, column):
    spin(funded, {"red": 100})
    audit_log.record(actor=None, action="test")
    wipe = {
        "sqlite": f"INSERT OR REPLACE INTO {table} SELECT * FROM {table}",
        "postgresql": f"SET CONSTRAINTS ALL IMMEDIATE; TRUNCATE {table} CASCADE",
    }[connection.vendor]

    for statement in (f"UPDATE {table} SET {column} = {column}", f"DELETE FROM {table}", wipe):
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            connection.cursor().execute(statement)


@pytest.mark.parametrize("source", [Account.PLAYER, Account.TABLE])
def test_the_database_refuses_a_negative_balance(player, source):
    with pytest.raises(IntegrityError, match="not_negative"), locked(player):
        post(wallet_of(player), Move(Transfer.Kind.HOUSE, source, Account.HOUSE, 1), reference="")


def test_money_moves_only_under_the_lock_and_in_whole_cents(player):
    gift = Move(Transfer.Kind.ADJUSTMENT, Account.HOUSE, Account.PLAYER, 1)
    with pytest.raises(RuntimeError):
        post(wallet_of(player), gift, reference="")
    with pytest.raises(TypeError), locked(player):
        post(wallet_of(player), gift._replace(amount=1.5), reference="")
    assert balance(player) == 0


def test_a_slow_clock_cannot_reorder_a_history(player):
    stale_copy = type(player).objects.get(pk=player.pk)
    first = deposit(player, dollars(5))
    stale_copy.save()

    with time_machine.travel(timezone.now() - timedelta(hours=1)):
        second = deposit(stale_copy, dollars(5))

    assert second.created_at == first.created_at + timedelta(microseconds=1)
