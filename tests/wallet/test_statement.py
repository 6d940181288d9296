import csv
import html
import re
from datetime import datetime

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.pages import client_for, rows_of, text_of
from tests.support.players import deposit, dollars, make_player, rig, spin, withdraw
from wallet.corrections import adjust

pytestmark = pytest.mark.django_db


def at(moment):
    return time_machine.travel(datetime.fromisoformat(moment), tick=False)


@pytest.fixture
def client(settings):
    """A player's three days in Stockholm, where the clocks went forward on the second."""
    settings.TIME_ZONE = "Europe/Stockholm"
    with at("2025-03-29T23:59:59+01:00"):
        player = make_player(funds=dollars(100))
    with at("2025-03-30T00:00:00+01:00"):
        rig(player, 17)
        spin(player, {17: dollars(1), "red": dollars(10)})
        adjust(player=player, amount=dollars(-2), reference="=1+1")
    with at("2025-03-30T23:59:59+02:00"):
        deposit(player, dollars(50))
    with at("2025-03-31T00:00:00+02:00"):
        withdraw(player, dollars(20))
    return client_for(player)


def csv_rows(client, **query):
    content = client.get("/wallet/statement.csv", query).getvalue().decode("utf-8-sig")
    return list(csv.DictReader(content.splitlines()))


def test_every_transfer_is_listed_with_the_balance_after_it(client):
    make_player(funds=dollars(7))

    page = client.get("/wallet/")

    assert rows_of(page, "Transfers") == [
        ["7", "31 Mar 2025 00:00:00", "Withdrawal", "−$20.00", "$153.00"],
        ["6", "30 Mar 2025 23:59:59", "Deposit", "+$50.00", "$173.00"],
        ["5", "30 Mar 2025 00:00:00", "Adjustment", "−$2.00", "$123.00"],
        ["4", "30 Mar 2025 00:00:00", "Return", "+$36.00", "$125.00"],
        ["3", "30 Mar 2025 00:00:00", "Added by the house", "($25.00)", "$89.00"],
        ["2", "30 Mar 2025 00:00:00", "Stake", "−$11.00", "$89.00"],
        ["1", "29 Mar 2025 23:59:59", "Deposit", "+$100.00", "$100.00"],
    ]
    assert "Deposits $150.00 Withdrawals $20.00 Stakes $11.00 Returns $36.00" in text_of(page)


def test_a_day_runs_from_midnight_to_midnight_in_the_sites_zone(client):
    day = {"start": "2025-03-30", "end": "2025-03-30"}

    page = client.get("/wallet/", day)

    assert [row[0] for row in rows_of(page, "Transfers")] == list("65432")
    assert [row["number"] for row in csv_rows(client, **day)] == list("23456")
    assert (
        "Opening balance $100.00 Deposits $50.00 Withdrawals $0.00 Stakes $11.00 Returns $36.00 "
        "Corrections −$2.00 Closing balance $173.00"
    ) in text_of(page)
    assert "No money moved on these days" in text_of(client.get("/wallet/?end=2025-03-28"))


def test_the_csv_has_amounts_as_numbers_and_text_as_text(client):
    assert csv_rows(client)[4] == {
        "number": "5",
        "time": "2025-03-30T00:00:00+01:00",
        "kind": "adjustment",
        "from": "player",
        "to": "house",
        "amount": "2.00",
        "change": "-2.00",
        "balance": "123.00",
        "reference": "'=1+1",
        "bank_reference": "",
        "local_time": "2025-03-30 00:00:00",
    }


@pytest.mark.once
@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ({"start": "yesterday"}, "year-month-day"),
        ({"start": "2025-02-30"}, "year-month-day"),
        ({"end": "\0"}, "year-month-day"),
        ({"start": "0001-01-01"}, "Check the year"),
        ({"end": "9999-12-31"}, "Check the year"),
        ({"start": "2025-03-31", "end": "2025-03-30"}, "before the first"),
    ],
)
def test_a_bad_date_gets_its_reason(player, query, reason):
    client = client_for(player)

    assert reason in text_of(client.get("/wallet/", query))
    assert client.get("/wallet/statement.csv", query).status_code == 400


def test_paging_keeps_the_filter_misses_nothing_and_costs_the_same_on_each_page(player):
    for _ in range(55):
        deposit(player, dollars(1))
    client, query, numbers, costs = client_for(player), "?start=2020-01-01", [], []

    while query:
        assert "start=2020-01-01" in query
        with CaptureQueriesContext(connection) as queries:
            page = client.get(f"/wallet/{query}")
        costs.append(sum("wallet_transfer" in each["sql"] for each in queries))
        numbers += [int(row[0]) for row in rows_of(page, "Transfers")]
        older = re.search(r'rel="next" href="(.*?)#statement"', page.text)
        query = older and html.unescape(older[1])

    assert numbers == list(range(55, 0, -1))
    assert costs == [costs[0]] * 3
    assert client.get("/wallet/?cursor=nonsense").status_code == 400
