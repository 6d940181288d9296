"""A shared table that cheats. It is the real one, with the test changing its rows or answers."""

import json

import pytest
from playwright.sync_api import expect

from casino.models import Player
from fairness.models import Slip
from roulette.models import Table
from tests.shared.histories import swap_seed
from tests.support.players import dollars, withdraw
from tests.support.shared import hurry, rig_table
from tests.support.table import SALON_STATE, SharedTablePage

pytestmark = pytest.mark.once


def finish_the_spin(table, nonce):
    """Close it a minute ago, so that there is no ball to wait for."""
    hurry(seconds=-60)
    expect(table.page.locator(".last-numbers li")).to_have_count(nonce + 1)


def test_the_browser_names_each_fault_and_keeps_the_evidence(open_page, funded):
    Table.objects.filter(slug="salon").update(betting_seconds=300)
    rig_table(17)
    page = open_page(funded, reduced_motion="reduce")
    table, waiting = SharedTablePage(page), Slip.objects.filter(status=Slip.Status.WAITING)

    table.bet("red")
    table.bet("17")
    waiting.update(version=1, bets=[{"spot": "red", "stake": 100}], staked=100)
    finish_the_spin(table, 0)
    expect(table.verdicts()).to_have_text(
        "Spin 0 at salon: The site took the older version 1 of your slip (1.00 on red), "
        "but had acknowledged version 2 (1.00 on 17, 1.00 on red)."
    )
    expect(page.locator(".fairness-alarm")).to_be_visible()

    table.bet("black")
    waiting.update(status=Slip.Status.EMPTY)
    Player.objects.update(has_slip=False)
    finish_the_spin(table, 1)
    expect(table.verdicts().first).to_have_text(
        "Spin 1 at salon: The site acknowledged 1.00 on black, and has no receipt for it: "
        "the slip was lost."
    )

    # A slip that is dropped with a receipt is no fault.
    table.bet("odd", chip=500)
    withdraw(funded, dollars(995))
    finish_the_spin(table, 2)
    expect(table.verdicts().first).to_contain_text("5.00 was dropped (insufficient funds). On ")
    expect(page.locator("[data-verdicts-list] > .error")).to_have_count(2)

    def swap(route):
        state = route.fetch().json()
        if state["last"]["nonce"] == 3:
            swap_seed(state["last"])
        route.fulfill(json=state)

    table.bet("even", chip=100)
    page.route(SALON_STATE, swap)
    hurry(seconds=-60)
    expect(table.proof).to_have_text("✗ failed its check")
    page.unroute_all(behavior="ignoreErrors")
    page.get_by_role("button", name="See what differs").click()
    expect(table.window("fairness")).to_contain_text(
        "Spin 3 at salon: Its server seed is not the one that the site had committed to."
    )

    with page.expect_download() as download:
        page.get_by_role("button", name="evidence").click()
    evidence = json.loads(download.value.path().read_text())
    promised = [json.loads(slip["acknowledgement"]["payload"]) for slip in evidence["slips"]]
    assert {(0, 2), (1, 1)} <= {(each["nonce"], each["slip_version"]) for each in promised}
    assert len(evidence["chains"]) == 2

    # Shared receipts pass the check of the player's own seeds, and the round's own page.
    page.goto(f"/fairness/history/{funded.rounds.earliest('played_at').id}/")
    expect(page.locator("[data-round-check]")).to_contain_text("leads to the chain’s signed anchor")
    page.goto("/roulette/european/")
    table.button("fairness").click()
    table.button("rotate").click()
    expect(page.locator("[data-verdicts-list] > .info")).to_contain_text("sent no spins")
