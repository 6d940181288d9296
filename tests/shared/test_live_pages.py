"""Pages that share a player, come late, sleep or lose the network, in Chromium."""

import re
from contextlib import contextmanager
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from playwright.sync_api import expect

from casino.lock import locked
from fairness.models import SharedSpin
from fairness.shared import spins
from roulette.models import Table
from roulette.shared.due import play_due_slips
from tests.support.players import balance, dollars, make_player
from tests.support.shared import hurry, put, rig_table
from tests.support.sites import succeed
from tests.support.table import UPRIGHT, SharedTablePage

pytestmark = pytest.mark.once

# Counts the balls that a page throws, and holds each in the air until the test lets it land.
HOLD_EACH_BALL = """{
  const animate = Element.prototype.animate;
  window.thrown = 0;
  Element.prototype.animate = function (...given) {
    const motion = animate.apply(this, given);
    if (this.closest(".wheel")) motion.pause();
    if (this.matches(".wheel-rotor")) thrown += 1;
    return motion;
  };
}"""
NEARLY_FIVE_MINUTES = re.compile(r"^\s*(2\d\d|300)\s*$")


@pytest.fixture
def players(server):
    """Each test closes its spins itself, so that a slow machine does not."""
    Table.objects.filter(slug="salon").update(betting_seconds=300)
    rig_table(17)
    return make_player(funds=dollars(100)), make_player(funds=dollars(100))


def throw_a_ball(*last_slips):
    """Close the spin with slips that no poll has seen. Its ball is in the air for any page."""
    with transaction.atomic():
        for player, bets in last_slips:
            put(player, bets)
        spin = spins.open_spin("salon")
        spins.close(spin)
        for player in {slip.player for slip in spin.slips.all()}:
            with locked(player):
                pass
        later = timezone.now() + timedelta(minutes=2)
        SharedSpin.objects.filter(pk=spin.pk).update(closed_at=later)
        spins.open_spins().update(opens_at=later)


def open_the_next_spin():
    now = timezone.now()
    SharedSpin.objects.filter(closed_at__gt=now).update(closed_at=now - spins.PAUSE)
    hurry()


def play_a_spin_long_ago(player):
    put(player, {"odd": 100})
    hurry(seconds=-60)
    play_due_slips()


def numbers():
    return [str(spin.number) for spin in spins.closed_spins("salon").order_by("-pk")]


@contextmanager
def asleep(page):
    """No script of the page runs, as on a locked phone."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("Debugger.enable")
    devtools.send("Debugger.pause")
    yield
    devtools.detach()


def test_two_tabs_show_one_slip_through_a_spin_and_a_cancelled_one(open_page, players):
    ann, bob = players
    page = open_page(ann, reduced_motion="reduce")
    page.context.add_init_script(HOLD_EACH_BALL)
    first, second = tabs = SharedTablePage(page), SharedTablePage(page.context.new_page())

    def expect_on(*spots):
        for tab in tabs:
            expect(tab.page.locator("#slip [data-bet]")).to_have_count(len(spots))
            tab.wait_until("on" if spots else "empty")
            assert tab.stakes() == dict.fromkeys(spots, 100)

    first.bet("17")
    expect_on("17")
    second.bet("red")
    expect_on("17", "red")
    put(ann, {17: 100})  # on another device
    expect_on("17")

    throw_a_ball((bob, {17: 500, "odd": 200}))
    second.page.reload()
    expect_on("17")
    for tab in tabs:
        tab.wait_for_the_wheel()
        expect(tab.info("players")).to_have_text("2")
        assert sorted(tab.others().all_inner_texts()) == ["2", "5"]
        tab.let_the_ball_land()
        expect(tab.info("balance")).to_have_text("$135.00")
        expect(tab.proof).to_have_text("✓ checked")
    assert ann.rounds.get().staked == 100

    open_the_next_spin()
    first.wait_for_a_clear_layout()
    first.bet("black")
    expect_on("black")
    visitor = SharedTablePage(open_page())
    expect(visitor.others()).to_have_text(["1"])
    succeed("retire-seeds")

    expect(visitor.notice).to_contain_text("The spin was cancelled.")
    expect(visitor.others()).to_have_count(0)
    expect_on()
    for tab in tabs:
        expect(tab.notice).to_contain_text("not played, and nothing was staked")
        expect(tab.info("players")).to_have_text("0")
        expect(tab.page.locator(".last-numbers li")).to_have_text(["17"])
        assert tab.page.evaluate("thrown") == 1
    expect(page.locator("#reminders")).to_contain_text("we replaced the table")
    assert balance(ann) == dollars(135)

    second.bet("even")
    hurry(seconds=-60)
    for tab in tabs:
        expect(tab.page.locator(".last-numbers li")).to_have_count(2)
        expect(tab.proof).to_have_text("✓ checked")
        expect(tab.page.locator(".fairness-alarm")).to_have_count(0)


def test_a_phone_with_a_slow_clock_comes_late_sleeps_and_loses_the_network(open_page, players):
    ann, bob = players
    phone = open_page(ann, viewport=UPRIGHT, reduced_motion="reduce")
    phone.clock.set_system_time(timezone.now() - timedelta(minutes=7))
    phone.add_init_script(HOLD_EACH_BALL)
    recent = phone.locator(".last-numbers li")

    # It opens under a rolling ball, and gives the number away only as that lands.
    throw_a_ball((bob, {"red": 300}))
    table = SharedTablePage(phone)
    table.wait_for_the_wheel()
    expect(table.call).to_contain_text("No more bets")
    expect(table.others()).to_have_text(["3"])
    assert recent.count() == 0
    table.let_the_ball_land()
    expect(recent).to_have_text(["17"])
    open_the_next_spin()
    table.wait_for_a_clear_layout()
    table.bet("black")
    expect(table.countdown).to_have_text(NEARLY_FIVE_MINUTES)

    # It sleeps through its own spin and another, and wakes under the ball of a third.
    with asleep(phone):
        play_a_spin_long_ago(bob)
        play_a_spin_long_ago(bob)
        throw_a_ball((bob, {"red": 300}))
    table.wait_for_the_wheel()
    table.wait_until("empty")
    table.let_the_ball_land()
    expect(recent).to_have_text(numbers())
    expect(table.notice).to_contain_text(f"the number was {ann.rounds.get().number}.")
    expect(table.info("balance")).to_have_text(f"${balance(ann) / 100:.2f}")
    open_the_next_spin()
    table.wait_for_a_clear_layout()

    # Cut off, it says so, and that the chips are still on.
    table.bet("even")
    phone.context.set_offline(True)
    expect(table.notice).to_contain_text("No connection")
    expect(table.call).to_contain_text("Reconnecting…")
    table.wait_until("on")
    play_a_spin_long_ago(bob)
    play_a_spin_long_ago(bob)
    phone.context.set_offline(False)
    expect(recent).to_have_text(numbers())
    expect(table.notice).to_contain_text("Your last spin was played")
    expect(table.call).to_contain_text("Place your bets")
    expect(table.info("balance")).to_have_text(f"${balance(ann) / 100:.2f}")
    table.wait_until("empty")
    assert (phone.evaluate("thrown"), ann.slips.count()) == (2, 2)
    expect(phone.locator(".fairness-alarm")).to_have_count(0)

    phone.clock.fast_forward("15:01")
    expect(phone.get_by_role("dialog", name="Disconnected")).to_contain_text("Nothing is bet")
