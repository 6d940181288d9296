"""Panic works whatever else has happened in the browser."""

import pytest
from playwright.sync_api import expect

from tests.support.players import PASSWORD, dollars, make_player
from tests.support.protection import lose, make_check_due_in
from tests.support.table import UPRIGHT

pytestmark = pytest.mark.once


def sign_in(page, player):
    page.fill("[name=login]", player.email)
    page.fill("[name=password]", PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Wallet").wait_for()


def test_panic_and_sign_out_get_past_a_check_an_old_token_and_an_ended_sign_in(open_page):
    player = make_player(funds=dollars(100))
    lose(player, dollars(5))
    make_check_due_in(player, 0)
    first = open_page(player, viewport=UPRIGHT)
    second, third = first.context.new_page(), first.context.new_page()
    for page in (first, second, third):
        page.goto("/roulette/european/")
    checks = [page.get_by_role("dialog", name="Reality check") for page in (first, second, third)]

    checks[1].get_by_role("button", name="Sign out").click()
    second.wait_for_url("/")
    checks[2].get_by_role("button", name="Panic").click()
    third.get_by_role("button", name="Stop for 24 hours").click()
    expect(third.get_by_role("alert")).to_contain_text("no break has begun")
    sign_in(third, player)
    expect(third.get_by_role("main").get_by_role("button")).to_have_text("Stop for 24 hours")
    assert not player.breaks.exists()

    checks[0].get_by_role("button", name="Panic").click()
    first.get_by_role("button", name="Stop for 24 hours").click()

    expect(first.get_by_role("main")).to_contain_text("You are on a time-out until")
    expect(checks[0]).to_be_hidden()


def test_saving_one_card_keeps_what_was_typed_in_another(open_page):
    player = make_player()
    page = open_page(player)
    page.goto("/protection/")
    page.fill("#loss-week", "70")
    page.fill("#time-day", "45")

    page.get_by_role("button", name="Set time limits").click()

    expect(page.get_by_role("meter", name="Daily time limit")).to_be_visible()
    expect(page.locator("#loss-week")).to_have_value("70")
    expect(page.locator("#time-day")).to_be_empty()
    assert player.limits.get().kind == "time"
