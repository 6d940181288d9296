"""Players and a visitor at one shared table."""

import re

import pytest
from playwright.sync_api import expect

from roulette.models import Table
from tests.support.browser import axe_violations
from tests.support.players import dollars, make_player
from tests.support.protection import make_check_due_in, set_limit
from tests.support.shared import hurry, put, rig_table
from tests.support.table import SALON_STATE, UPRIGHT, SharedTablePage

pytestmark = pytest.mark.once

SLIP = "**/api/v1/shared-tables/salon/slip/"
TEN_MINUTES_FAST = "{ const now = Date.now; Date.now = () => now() + 600_000; }"
PLAIN_HTTP = "delete Crypto.prototype.subtle; delete Navigator.prototype.locks"


@pytest.fixture(autouse=True)
def _salon(server):
    """Each test closes its spins itself, so that a slow machine does not."""
    Table.objects.filter(slug="salon").update(betting_seconds=300)
    rig_table(17)


def is_change(route):
    return route.request.method == "PUT"


def test_two_players_bet_on_one_ball(open_page, funded):
    friend = make_player(funds=dollars(50))
    phone = open_page(friend, viewport=UPRIGHT, reduced_motion="reduce")
    phone.add_init_script(TEN_MINUTES_FAST)
    ann, bob = SharedTablePage(open_page(funded, reduced_motion="reduce")), SharedTablePage(phone)
    expect(ann.countdown).to_have_attribute("data-countdown", "waiting")
    assert ann.button("autoplay").count() == 0

    ann.bet("17", "red", chip=500)
    bob.bet("17", "black")
    expect(ann.others()).to_have_text(["1", "1"])
    expect(bob.others()).to_have_text(["5", "5"])
    for each in (ann, bob):
        expect(each.info("players")).to_have_text("2")
        expect(each.countdown).to_have_text(re.compile(r"^\s*(2\d\d|300)\s*$"))
    assert axe_violations(ann.page) == []

    # Bob's next change never gets through.
    phone.route(SLIP, lambda route: route.abort() if is_change(route) else route.continue_())
    bob.place("5")
    bob.wait_until("sending")
    expect(phone.locator("#slip [data-pending]")).to_have_attribute("data-bet", "5")
    hurry()
    bob.wait_to_have_heard("No more bets")
    bob.wait_to_have_heard("No answer came to your last change")

    for each, balance in ((ann, "$1,170.00"), (bob, "$86.00")):
        expect(each.info("number")).to_have_text("17")
        expect(each.info("balance")).to_have_text(balance)
        expect(each.proof).to_have_text("✓ checked")
        expect(each.page.locator(".last-numbers li")).to_have_text(["17"])
    expect(bob.verdicts()).to_have_text(
        "Spin 0 at salon: The site left a slip with 1.00 on 17, 1.00 on 5, 1.00 on black "
        "unanswered. On 17 it would have returned 38.00."
    )
    assert ann.verdicts().count() == 0
    assert [round.staked for round in friend.rounds.all()] == [200]

    # Nothing carries over, and chips that a link brings wait for the player.
    ann.wait_for_a_clear_layout()
    ann.wait_until("empty")
    hurry()
    phone.unroute(SLIP)
    bob = SharedTablePage(phone, query="?slip=red:100")
    bob.wait_until("held")
    assert (funded.slips.count(), friend.slips.count()) == (1, 1)
    bob.press("Space")
    bob.wait_until("on")

    # Bob's page hears nothing of a whole spin, and is then told of it without a replay.
    phone.route(SALON_STATE, lambda route: route.abort())
    bob.wait_to_have_heard("No connection")
    hurry(seconds=-60)
    expect(ann.page.locator(".last-numbers li")).to_have_count(2)
    bob.spot("5").click()
    bob.wait_to_have_heard("Too late: your last change was not taken")
    assert bob.stakes() == {"red": 100}
    bob.hold_the_wheel()
    phone.unroute(SALON_STATE)
    expect(bob.notice).to_contain_text("Your last spin was played")
    expect(bob.info("number")).to_have_text(str(friend.rounds.latest("played_at").number))
    assert bob.stakes() == {}


def test_a_visitor_watches_the_ball_and_is_asked_to_sign_in_to_bet(open_page, funded):
    put(funded, {"17-20": 2500})
    table = SharedTablePage(open_page(reduced_motion="reduce"))
    expect(table.others()).to_have_text(["25"])

    hurry(seconds=4)
    table.wait_to_have_heard("17 black")
    expect(table.proof).to_have_text("✓ checked")
    table.wait_for_a_clear_layout()
    table.place("red")
    table.wait_until("held")
    table.button("bet").click()

    expect(table.window("sign-in")).to_be_visible()


def test_a_phone_on_plain_http_checks_its_spin_and_meets_every_protection(open_page, funded):
    set_limit(funded, "wager", "day", dollars(2))
    phone = open_page(funded, reduced_motion="reduce")
    phone.add_init_script(PLAIN_HTTP)
    table = SharedTablePage(phone)

    table.bet("17", "red")
    table.spot("odd").click()
    table.wait_to_have_heard("limit")
    table.wait_until("on")
    assert table.stakes() == {"17": 100, "red": 100}

    hurry(seconds=-60)
    expect(table.proof).to_have_text("✓ checked")
    expect(table.verdicts()).to_contain_text("(wager limit). On 17 it would have returned 38.00.")
    expect(phone.locator(".fairness-alarm")).to_have_count(0)
    assert phone.locator("[data-verdicts-insecure]").get_attribute("hidden") is not None

    make_check_due_in(funded, 0)
    phone.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    check = phone.get_by_role("dialog", name="Reality check")
    check.get_by_role("button", name="Panic").click()
    with phone.expect_navigation():
        phone.get_by_role("button", name="Stop for 24 hours").click()
    assert (funded.breaks.count(), funded.slips.count(), funded.rounds.get().net) == (1, 1, 3400)
