from datetime import date
from fractions import Fraction

import pytest
from django.db.models import F

from backoffice import proposals
from backoffice.reconciliation import moments_of, reconcile, table_returns
from casino import append_only
from fairness.models import Round
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, dollars, make_staff, rig, spin, withdraw
from tests.support.protection import lose, win
from wallet.models import Payment, Transfer

pytestmark = [pytest.mark.usefixtures("clock"), pytest.mark.django_db(transaction=True)]

THE_DAY = moments_of(date(2027, 1, 14))


@pytest.fixture
def day(clock, funded):
    clock.wait(days=1)
    deposit(funded, dollars(50))
    win(funded, dollars(20))
    void = proposals.propose_void(actor=make_staff("Finance"), round=lose(funded, 700), reason="x")
    proposals.approve(actor=make_staff("Finance"), proposal=void)
    rig(funded, 0)
    spin(funded, {"red": dollars(10)}, table="french")
    withdraw(funded, dollars(30))
    clock.wait(days=1)
    lose(funded, dollars(99))


def page(day):
    return text_of(client_for(make_staff("Finance")).get(f"/admin/reconciliation/?day={day}"))


def test_a_day_with_a_prisoner_and_a_void_adds_up(day):
    books = reconcile(*THE_DAY)

    sums = books.opening, books.deposits, books.withdrawals, books.stakes, books.returns
    assert sums == tuple(map(dollars, (1000, 50, 30, 37, 40)))
    assert (books.corrections, books.closing, books.on_tables_closing) == (700, 103_000, 1000)
    assert "The books add up to the cent" in page("2027-01-14")
    european, french = table_returns(*THE_DAY)
    assert (european.staked, european.expected) == (2700, Fraction(2700 * 36, 37))
    assert round(french.expected_percent, 2) == 98.63


def test_a_day_without_activity_says_so(day):
    assert "There was no activity on this day" in page("2027-01-01")


@pytest.mark.parametrize(
    ("records", "field"),
    [
        (Transfer.objects.filter(kind="withdrawal"), "balance_after"),
        (Transfer.objects.filter(kind="withdrawal"), "on_table_after"),
        (Transfer.objects.filter(kind="void"), "amount"),
        (Round.objects.filter(number=0), "returned"),
        (Payment.objects.filter(amount=5000), "amount"),
    ],
    ids=["a balance", "money on a table", "a transfer", "a round", "a payment"],
)
@pytest.mark.slow
def test_a_planted_cent_shows_up(day, records, field):
    with append_only.lifted():
        records.update(**{field: F(field) + 1})

    assert "The books do not add up" in page("2027-01-14")
