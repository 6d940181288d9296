import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from tests.support.pages import client_for, text_of
from tests.support.players import balance, deposit, dollars, make_player, make_staff, rig, spin
from wallet import pending

pytestmark = [pytest.mark.django_db, pytest.mark.once]


def key_on(page, kind):
    return re.search(rf'name="key" value="([^"]+)" id="{kind}_key"', page.text)[1]


def pay(client, kind, amount, *, key=None, **query):
    """Fill in one of the page's forms, and send it."""
    key = key_on(client.get("/wallet/"), kind) if key is None else key
    return client.post("/wallet/", {"kind": kind, "amount": amount, "key": key}, query_params=query)


def after(response):
    return text_of(response.client.get(response.url))


@pytest.fixture
def client(funded):
    return client_for(funded)


@pytest.fixture
def bank(funded, settings):
    settings.CASHIER = "bank"
    settings.BANK_DETAILS = "Example Bank\nAccount <12345>"


@pytest.mark.parametrize(
    ("typed", "cents"),
    [
        *[("25", 25_00), ("25.5", 25_50), ("$25.50", 25_50), (" 1,000.00 ", 1000_00)],
        *[("1,000", 1000_00), ("1 000", 1000_00), ("25,50", 25_50), ("1.000,50", 1000_50)],
    ],
)
def test_both_forms_read_an_amount_as_people_type_it(client, funded, typed, cents):
    assert "was added to your balance" in after(pay(client, "deposit", typed))
    assert balance(funded) == dollars(1000) + cents
    assert "was withdrawn" in after(pay(client, "withdrawal", typed))
    assert balance(funded) == dollars(1000)


@pytest.mark.parametrize(
    ("kind", "typed", "reason"),
    [
        ("deposit", "1.000", "could mean two things"),
        ("deposit", "5.0001", "fraction of a cent"),
        ("deposit", "", "Enter an amount."),
        ("deposit", "1e3", "in figures"),
        ("deposit", "5\0", "in figures"),
        ("deposit", "0.99", "between $1.00 and $10,000.00"),
        ("deposit", "10000.01", "between $1.00 and $10,000.00"),
        ("withdrawal", "-5", "$0.01 or more"),
        ("withdrawal", "1000.01", "more than the balance of $1,000.00"),
        ("withdrawal", "9" * 30, "or less"),
    ],
)
def test_a_refused_amount_says_why_stays_typed_and_moves_nothing(
    client, funded, kind, typed, reason
):
    page = pay(client, kind, typed)

    assert reason in text_of(page)
    assert page.context["forms"][kind]["amount"].value() == typed
    assert balance(funded) == dollars(1000)


@pytest.mark.parametrize(("kind", "left"), [("deposit", 1025), ("withdrawal", 975)])
def test_a_form_sent_twice_acts_once(client, funded, kind, left):
    key = key_on(client.get("/wallet/"), kind)

    answers = [pay(client, kind, "25", key=key).status_code for _ in range(2)]

    assert (answers, balance(funded)) == ([302, 302], dollars(left))


@pytest.mark.parametrize("key", ["used", "", "\0", "k" * 65])
def test_a_form_with_a_spent_or_broken_key_can_be_sent_again(client, funded, key):
    deposit(funded, dollars(1), key="used")

    refused = pay(client, "deposit", "25", key=key)

    assert 'role="alert"' in refused.text
    assert balance(funded) == dollars(1001)
    pay(client, "deposit", "25", key=key_on(refused, "deposit"))
    assert balance(funded) == dollars(1026)


def test_an_unknown_kind_of_payment_is_refused(client):
    assert pay(client, "gift", "25", key="k").status_code == 400


def test_a_deposit_leads_back_to_the_table(client):
    table = "/roulette/french/?slip=17%3A100"

    assert f'href="{table}">Back to the table' in client.get("/wallet/", {"next": table}).text
    assert pay(client, "deposit", "25", next=table).url == table


@pytest.mark.parametrize(
    "elsewhere",
    ["https://example.com/", "//example.com/", "javascript:alert(1)", "lobby", "/" + "a" * 20_000],
    ids=lambda address: address[:20],
)
def test_a_deposit_leads_to_no_other_site(client, elsewhere):
    assert "Back to the table" not in client.get("/wallet/", {"next": elsewhere}).text
    assert pay(client, "deposit", "25", next=elsewhere).url == "/wallet/"


def test_the_whole_balance_is_offered_for_withdrawal_and_prisoners_are_shown(client, funded):
    rig(funded, 0)
    spin(funded, {"red": 10_50}, "french")

    page = client.get("/wallet/?withdraw=all")

    assert page.context["forms"]["withdrawal"]["amount"].value() == "989.50"
    assert "Another $10.50 is in prison" in text_of(page)


def test_a_bank_deposit_stays_to_say_what_to_send_and_where(client, funded, bank):
    answer = pay(client, "deposit", "25", next="/roulette/french/")

    payment, page = funded.payments.get(status="pending"), after(answer)
    assert f"Deposit of $25.00 Reference {payment.reference} Pending Send exactly this" in page
    assert "Example Bank Account <12345>" in page
    assert "Back to the table" in page
    assert "play money" not in page.lower()
    assert balance(funded) == dollars(1000)


def test_a_bank_withdrawal_is_listed_until_it_is_paid(client, funded, bank):
    page = after(pay(client, "withdrawal", "25"))

    assert "waits for staff to pay it" in page
    assert "Where to send a deposit" not in page
    pending.mark_paid(funded.payments.get(status="pending"))
    assert "waits for staff to pay it" not in text_of(client.get("/wallet/"))


def test_an_overdue_deposit_no_longer_asks_for_money_even_before_the_sweep(funded, bank):
    payment = deposit(funded, dollars(25))

    with time_machine.travel(timezone.now() + timedelta(days=7, minutes=1)):
        client = client_for(funded)
        before_the_sweep = text_of(client.get("/wallet/"))
        pending.lapse_overdue_deposits()
        afterwards = text_of(client.get("/wallet/"))

    assert "Lapsed Please do not send the money" in before_the_sweep
    assert "Where to send a deposit" not in before_the_sweep
    assert f"{payment.reference} $25.00 Lapsed" in afterwards


@pytest.mark.parametrize("path", ["/wallet/", "/wallet/statement.csv"])
def test_visitors_are_sent_to_sign_in_and_staff_are_told_why_not(path):
    assert client_for().get(path).url == f"/accounts/login/?next={path}"
    assert "Staff accounts cannot play" in text_of(client_for(make_staff()).get(path))


def test_a_new_players_wallet_is_empty_and_says_so():
    assert "No money has moved yet" in text_of(client_for(make_player()).get("/wallet/"))
