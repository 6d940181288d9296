"""The table tells what happened while it could not see: offline, or at the desk."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from backoffice.voids import void_round
from roulette.models import Table
from tests.support.players import rig, spin
from tests.support.protection import time_out


def come_back_to_the_tab(table):
    table.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


@pytest.mark.parametrize("played", [True, False], ids=["played", "never sent"])
def test_a_spin_given_up_in_a_long_outage_is_shown_on_reconnecting(sit, funded, played):
    rig(funded, 0, 17)
    spin(funded, {"odd": 500}, "french")
    table = sit("french")
    page, prisoner = table.page, table.page.locator("#slip [data-prisoner=odd]")
    table.place("17")

    def cut_off(route):
        if played:
            route.fetch()
        page.context.set_offline(True)
        page.clock.set_fixed_time(datetime.now(UTC) + timedelta(minutes=2))
        route.abort()

    page.route("**/spins/", cut_off, times=1)
    assert table.spin() is None
    expect(table.notice).to_contain_text("may or may not have been played")
    expect(prisoner).to_be_visible()
    expect(table.button("rebet-spin")).to_be_disabled()

    page.context.set_offline(False)
    if played:
        expect(table.notice).to_contain_text("the number was 17. You staked $1.00, and $41.00 came")
    else:
        expect(table.notice).to_contain_text("was not played, and nothing was staked")
    expect(table.info("balance")).to_have_text("$1,035.00" if played else "$995.00")
    assert table.stakes() == ({} if played else {"17": 100})
    assert (prisoner.count(), funded.rounds.count()) == ((0, 2) if played else (1, 1))


def test_a_connection_lost_while_the_ball_rolls_loses_no_prisoner(sit, funded):
    rig(funded, 0)
    table = sit("french", speed="fast")
    table.hold_the_wheel()
    table.place("odd", chip=500)
    table.press("Space")
    table.wait_for_the_wheel()

    table.page.context.set_offline(True)
    table.let_the_ball_land()

    expect(table.notice).to_contain_text("The table will catch up")
    expect(table.page.locator("#slip [data-prisoner=odd]")).to_have_text("5")
    expect(table.info("balance")).to_have_text("$995.00")
    table.page.context.set_offline(False)
    expect(table.notice.locator("span")).to_be_empty()


def test_an_open_table_learns_of_a_void_a_pause_and_a_break(sit, funded):
    rig(funded, 17)
    table = sit()
    table.place("17")
    table.spin()
    table.button("new-game").click()
    table.page.reload()
    expect(table.info("win")).to_have_text("$36.00")
    table.settle()

    void_round(funded.rounds.get())
    Table.objects.update(status="paused")
    come_back_to_the_tab(table)

    for name, text in {"win": "$0.00", "session-net": "$0.00", "balance": "$1,000.00"}.items():
        expect(table.info(name)).to_have_text(text)
    expect(table.page.locator(".info-bar")).to_contain_text("Void")
    table.button("new-game").click()
    expect(table.call).to_have_text("This table is closed")

    time_out(funded)
    assert table.spin(table.button("rebet-spin").click) is None
    expect(table.call).to_have_text("You are on a break")
