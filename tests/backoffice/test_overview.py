import csv
import io
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from backoffice import proposals
from backoffice.models import DayTotals
from backoffice.overview import overview_of, sum_finished_days
from backoffice.reconciliation import moments_of, reconcile, table_returns
from casino.models import AuditEvent
from responsible_gaming.models import Case, Marker
from roulette import prison
from roulette.shared.due import play_due_slips
from tests.support import shared
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff, rig, spin, withdraw
from tests.support.protection import lose, win

pytestmark = pytest.mark.usefixtures("clock", "db")

FIRST, SECOND, THIRD, TODAY = (date(2027, 1, day) for day in range(13, 17))


def approve(propose, **terms):
    proposal = propose(actor=make_staff("Finance"), reason="x", **terms)
    proposals.approve(actor=make_staff("Finance"), proposal=proposal)


def imprison(player, amount):
    rig(player, 0)
    return spin(player, {"red": amount}, table="french")


@pytest.fixture
def story(clock, funded, settings):
    """Four days. The house wins $5, then loses $13, wins $84 and wins $1."""
    lose(funded, dollars(5))
    clock.wait(days=1)
    other = make_player(funds=dollars(50))
    win(other, dollars(20))
    voided = lose(funded, dollars(7))
    imprison(funded, dollars(10))
    held = imprison(other, dollars(4))
    clock.wait(days=1)
    approve(proposals.propose_void, round=voided)
    approve(proposals.propose_void, round=held)
    approve(proposals.propose_adjustment, player=other, amount=dollars(3))
    prison.refund_prisoners(player=funded, reason="table_retired")
    lose(funded, dollars(91))
    imprison(other, dollars(6))
    settings.CASHIER = "bank"
    withdraw(funded, dollars(30))
    settings.CASHIER = "play"
    clock.wait(days=1)
    lose(funded, dollars(1))
    return other


def page(query="", role="Operator"):
    return client_for(make_staff(role)).get(f"/admin/overview/{query}")


@pytest.mark.parametrize("stored", [False, True], ids=["summed now", "stored"])
@pytest.mark.slow
def test_every_day_and_range_agrees_with_the_reconciliation(story, stored):
    if stored:
        sum_finished_days()
    assert DayTotals.objects.count() == 3 * stored

    whole = overview_of(FIRST, TODAY).chosen
    assert [day.sums.revenue for day in whole.days] == [500, -1300, 8400, 100]
    assert ([day.new_players for day in whole.days], whole.owed) == ([1, 1, 0, 0], dollars(976))
    for first, last in [(FIRST, TODAY), (SECOND, SECOND), (THIRD, THIRD), (THIRD, TODAY)]:
        overview = overview_of(first, last)
        for period in (overview.chosen, overview.before):
            moments = moments_of(period.first)[0], moments_of(period.last)[1]
            books = reconcile(*moments)
            assert period.sums.changes == books.changes
            assert (period.balances, period.on_tables) == (books.closing, books.on_tables_closing)
            assert period.unpaid_withdrawals == books.pending["withdrawal"]["amount"]
            assert period.active_players == books.active_players
            assert {slug: sums[:4] for slug, sums in period.sums.tables.items()} == {
                each.table: (each.rounds, each.staked, each.returned, pytest.approx(each.expected))
                for each in table_returns(*moments)
            }


def test_the_share_of_players_with_an_open_marker(story, funded, clock):
    for player, closed_at in [(funded, None), (story, clock.now)]:
        case = Case.objects.create(
            player=player, severity=1, opened_at=clock.now, closed_at=closed_at
        )
        for kind in ("chasing", "long_play"):
            Marker.objects.create(case=case, kind=kind, raised_at=clock.now, updated_at=clock.now)

    overview = overview_of(THIRD, TODAY)

    assert (overview.chosen.marked_revenue, overview.chosen.marked_percent) == (8500, 100)
    assert (overview.before.marked_revenue, overview.before.marked_percent) == (1200, None)
    assert "From players with an open marker 126.0%" in text_of(page())  # $97 of $77


def test_the_page_starts_on_thirty_days_and_names_no_player(story, funded):
    text = text_of(page())

    assert "Gross gaming revenue $77.00 Before: $0.00" in text
    assert page().context["chosen"].first == TODAY - timedelta(days=29)
    assert "Gross gaming revenue $85.00 −$8.00 +$93.00" in text_of(page(f"?start={THIRD}"))
    assert not any(each in text for each in (funded.email, funded.last_name, story.last_name))


def test_the_csv_has_a_row_for_each_day(story):
    response = page(f"overview.csv?start={SECOND}&end={THIRD}", "Finance")

    second, third = csv.DictReader(io.StringIO(response.getvalue().decode("utf-8-sig")))
    assert (second["day"], second["gross_gaming_revenue"]) == ("2027-01-14", "-13.00")
    assert (third["voids"], third["refunds"], third["active_players"]) == ("11.00", "10.00", "2")
    assert AuditEvent.objects.filter(action="overview_exported").count() == 1


@pytest.mark.parametrize(
    ("query", "problem"),
    [
        ("start=soon", "year-month-day"),
        ("start=2027-02-01&end=2027-01-01", "before the first one"),
        ("start=1900-01-01", "at most ten years"),
    ],
)
def test_a_bad_range_is_explained(query, problem):
    assert problem in text_of(page(f"?{query}"))
    assert page(f"overview.csv?{query}").status_code == 400


def test_stored_days_are_not_read_again(story):
    sum_finished_days()

    with CaptureQueriesContext(connection) as queries:
        overview_of(FIRST, TODAY)

    assert sum('"bets"' in each["sql"] for each in queries) == 1  # today's


def test_a_transfer_dated_in_a_stored_day_is_counted(story, clock):
    sum_finished_days()
    clock.set(clock.now - timedelta(days=2))
    make_player(funds=dollars(11))
    clock.wait(days=2)

    for _ in ("before the sweep", "after it"):
        assert overview_of(SECOND, SECOND).chosen.sums.deposits == dollars(61)
        sum_finished_days()
    assert DayTotals.objects.get(day=SECOND).sums["changes"]["deposit"] == dollars(61)


def test_days_follow_a_new_time_zone(clock, player, settings):
    clock.set(moments_of(SECOND)[0] + timedelta(hours=1))
    deposit(player, dollars(10))
    clock.wait(days=2)
    sum_finished_days()
    settings.TIME_ZONE = "America/Los_Angeles"

    for _ in ("before the sweep", "after it"):
        assert [day.sums.deposits for day in overview_of(FIRST, SECOND).chosen.days] == [1000, 0]
        sum_finished_days()
    assert DayTotals.objects.get().day == FIRST


def test_the_band_takes_the_bets_of_one_number_together(clock, funded):
    spin(funded, {"17": 100})
    spin(funded, {"17": 100})
    for player in (funded, make_player(funds=dollars(10))):
        shared.put(player, {"17": 100})
    shared.close(clock)
    play_due_slips()

    tables = overview_of(FIRST, FIRST).chosen.sums.tables

    one_bet = 3600**2 * (1 / 37) * (36 / 37)
    assert tables["european"].variance == pytest.approx(2 * one_bet)
    assert tables["salon"].variance == pytest.approx(4 * one_bet)
    assert tables["salon"][:2] == (2, 200)
    assert tables["salon"].band == (0, pytest.approx(7200 / 37 + 1.96 * 2 * one_bet**0.5))
