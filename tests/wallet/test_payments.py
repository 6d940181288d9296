from datetime import timedelta

import pytest
import time_machine

from tests.support.clients import Api, refusal
from tests.support.players import balance, deposit, dollars, withdraw
from wallet import pending
from wallet.refusals import CannotSettle
from wallet.tasks import lapse_deposits


def pay(api, kind, amount, **options):
    return api.post(f"wallet/{kind}s/", {"amount": amount}, **options)


@pytest.fixture
def bank(settings):
    settings.CASHIER = "bank"


def test_play_money_is_credited_and_paid_at_once(player):
    api = Api(player)

    paid_in, paid_out = pay(api, "deposit", 2500), pay(api, "withdrawal", 1)

    assert paid_in.status_code == paid_out.status_code == 201
    assert paid_in.json().keys() >= {"id", "reference", "created_at"}
    keys = ("kind", "amount", "status", "balance")
    assert [paid_in.json()[key] for key in keys] == ["deposit", 2500, "completed", 2500]
    assert [paid_out.json()[key] for key in keys] == ["withdrawal", 1, "completed", 2499]
    assert api.get("wallet/").json() == {"currency": "USD", "balance": 2499, "on_table": 0}
    listed = api.get("wallet/payments/").json()["results"]
    assert [each["id"] for each in listed] == [paid_out.json()["id"], paid_in.json()["id"]]


@pytest.mark.parametrize(
    ("kind", "amount", "expected"),
    [
        ("deposit", 100, (201, None)),
        ("deposit", 1_000_000, (201, None)),
        ("deposit", 99, (422, "amount_out_of_range")),
        ("deposit", 1_000_001, (422, "amount_out_of_range")),
        ("withdrawal", 100_000, (201, None)),
        ("withdrawal", 100_001, (422, "insufficient_funds")),
        *(
            (kind, amount, (400, "invalid"))
            for kind in ("deposit", "withdrawal")
            for amount in (0, -500, 500.0, "500", True, None, 10**12 + 1)
        ),
    ],
)
def test_amounts_at_and_past_the_edges(api, funded, kind, amount, expected):
    assert refusal(pay(api, kind, amount)) == expected
    assert (balance(funded) == dollars(1000)) == (expected[0] != 201)


def test_a_key_names_one_payment_of_each_kind(api, funded):
    first = pay(api, "deposit", 500, key="k").json()

    assert pay(api, "deposit", 500, key="k").json() == first
    assert refusal(pay(api, "deposit", 600, key="k")) == (422, "key_reused")
    everything = pay(api, "withdrawal", 100_500, key="k").json()
    assert pay(api, "withdrawal", 100_500, key="k").json() == everything
    assert balance(funded) == 0


def test_a_bank_deposit_waits_and_is_credited_once(player, bank):
    payment = deposit(player, 5000, key="k")
    assert (payment.status, balance(player)) == ("pending", 0)

    assert [pending.confirm_deposit(payment, received=5000) for _ in range(2)] == [True, False]

    assert balance(player) == 5000
    assert pay(Api(player), "deposit", 5000, key="k").json()["status"] == "completed"
    with pytest.raises(CannotSettle):
        pending.reject_deposit(payment)


def test_another_amount_than_announced_is_not_credited(player, bank):
    payment = deposit(player, 5000)
    with pytest.raises(CannotSettle, match=r"\$50\.00 was announced"):
        pending.confirm_deposit(payment, received=4999)

    pending.reject_deposit(payment)

    with pytest.raises(CannotSettle):
        pending.confirm_deposit(payment, received=5000)
    assert (payment.status, balance(player)) == ("rejected", 0)


def test_a_bank_deposit_lapses_after_seven_days_with_or_without_the_sweep(player, bank):
    payment = deposit(player, 5000)
    with time_machine.travel(
        payment.created_at + timedelta(days=7, seconds=-1), tick=False
    ) as clock:
        lapse_deposits()
        assert player.payments.get().status == "pending"
        clock.shift(1)
        with pytest.raises(CannotSettle, match="lapsed"):
            pending.confirm_deposit(payment, received=5000)
        lapse_deposits()
    assert (player.payments.get().status, balance(player)) == ("lapsed", 0)


def test_a_bank_withdrawal_leaves_at_once_and_never_comes_back(funded, bank):
    payment = withdraw(funded, dollars(400))
    assert (payment.status, balance(funded)) == ("pending", dollars(600))
    with pytest.raises(CannotSettle):
        pending.reject_deposit(payment)

    assert [pending.mark_paid(payment) for _ in range(2)] == [True, False]
    assert (payment.status, balance(funded)) == ("completed", dollars(600))
