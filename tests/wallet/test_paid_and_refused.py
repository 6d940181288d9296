"""What the wallet says of a withdrawal that was paid, and of a deposit that cannot be one."""

import csv

import pytest

from tests.support.pages import client_for, rows_of, text_of
from tests.support.players import dollars, withdraw
from wallet import pending

pytestmark = pytest.mark.django_db


def test_a_paid_withdrawal_stays_in_view_and_the_statement_has_its_reference(funded, settings):
    settings.CASHIER = "bank"
    payment = withdraw(funded, dollars(20))
    pending.mark_paid(payment)
    client = client_for(funded)

    page = client.get("/wallet/")
    file = client.get("/wallet/statement.csv").getvalue().decode("utf-8-sig")

    assert f"{payment.reference} $20.00 Paid" in text_of(page)
    assert rows_of(page, "Transfers")[0][2] == f"Withdrawal {payment.reference}"
    assert [row["bank_reference"] for row in csv.DictReader(file.splitlines())] == [
        each.reference for each in funded.payments.order_by("created_at")
    ]


@pytest.mark.once
@pytest.mark.parametrize("amount", ["0", "-5", "0.50", "10,001", "9" * 20])
def test_a_deposit_out_of_range_is_told_the_real_range(player, amount):
    asked = {"kind": "deposit", "amount": amount, "key": "k" * 32}
    page = client_for(player).post("/wallet/", asked)
    assert "must be between $1.00 and $10,000.00" in text_of(page)
