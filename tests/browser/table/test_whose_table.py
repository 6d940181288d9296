"""What a tab keeps belongs to one person, and outlasts the end of their sign-in."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from roulette.models import Options
from tests.support.browser import sign_in
from tests.support.players import PASSWORD, dollars, make_player
from tests.support.protection import lose, make_check_due_in
from tests.support.table import SharedTablePage, TablePage

REFUSED = "Another account has signed in here, so nothing was changed."


def test_chips_wait_only_for_whoever_put_them_down(sit, funded, server):
    table, other = sit(player=None), make_player(funds=dollars(50))
    page = table.page
    table.place("17", chip=500)

    def become(player):
        page.goto("/")
        page.context.clear_cookies(name="sessionid")
        if player:
            sign_in(page, player, server.url)
        page.goto("/")

    def on_the_table():
        return TablePage(page).stakes(), page.input_value("[name=chip]:checked")

    become(funded)
    for someone_else in (None, other):
        become(someone_else)
        assert on_the_table() == ({}, "100")
    become(funded)
    assert on_the_table() == ({"17": 500}, "500")

    # Someone else signs in from another tab, and presses Spin in this one.
    sign_in(page, other, server.url)
    with page.expect_navigation():
        table.button("spin").click()
    expect(table.info("balance")).to_have_text("$50.00")
    assert (table.stakes(), other.rounds.count()) == ({}, 0)


@pytest.mark.parametrize("kind", [TablePage, SharedTablePage])
def test_a_table_left_open_stakes_nothing_for_the_next_account(open_page, funded, server, kind):
    page, other = open_page(funded), make_player(funds=dollars(50))
    # The page knows no seeds to be held to, and has not heard who is signed in.
    for unanswered in ("**/api/v1/seeds/", "**/status/"):
        page.route(unanswered, lambda route: route.abort())
    table = kind(page)

    sign_in(page, other, server.url)
    table.place("17")
    if kind is TablePage:
        table.button("spin").click()

    expect(table.notice).to_contain_text(REFUSED)
    assert (other.rounds.count(), other.slips.count()) == (0, 0)


def test_a_page_left_open_touches_neither_seeds_nor_check_of_the_next_account(
    open_page, funded, server
):
    page, other = open_page(funded), make_player(funds=dollars(50))
    page.goto("/fairness/")
    sign_in(page, other, server.url)
    page.locator("[data-rotation] button").click()
    expect(page.locator("[data-rotation-refused]")).to_contain_text(REFUSED)

    for player in (funded, other):
        lose(player, dollars(5))
        make_check_due_in(player, 0)
    sign_in(page, funded, server.url)
    page.reload()
    sign_in(page, other, server.url)
    check = page.get_by_role("dialog", name="Reality check")
    with page.expect_navigation():
        check.get_by_role("button", name="Go on").click()
    expect(page.locator(".site-balance")).to_contain_text("$45.00")
    expect(check).to_be_visible()


def test_a_visitors_options_are_offered_to_whoever_has_signed_in_meanwhile(sit, funded, server):
    table = sit(player=None)
    window = table.window("options")
    table.page.route("**/status/", lambda route: route.abort())
    table.press("o")
    window.get_by_label("Winning").fill("35")

    sign_in(table.page, funded, server.url)
    window.get_by_role("button", name="Save").click()

    expect(window.get_by_text("It is not saved yet")).to_be_visible()
    expect(window.get_by_label("Winning")).to_have_value("35")
    assert not Options.objects.exists()


def test_a_spin_sent_again_after_a_reload_is_not_forgotten_when_the_sign_in_has_ended(sit, funded):
    table = sit()
    page, held = table.page, []
    table.place("17")

    def end_the_sign_in(route):
        Session.objects.all().delete()
        route.continue_()

    page.route("**/spins/", lambda route: held.append(route), times=1)
    table.press("Space")
    while not held:
        page.wait_for_timeout(20)
    held[0].fetch()
    page.route("**/spins/", end_the_sign_in)
    page.reload()
    expect(table.notice).to_contain_text("may or may not have been played")
    assert (table.stakes(), funded.rounds.count()) == ({}, 1)


def test_a_window_saved_after_the_sign_in_ended_says_so_and_keeps_what_was_entered(sit, funded):
    table = sit()
    page = table.page
    table.place("17")

    def save_signed_out_and_again(window, label, value):
        window.get_by_label(label).fill(value)
        Session.objects.all().delete()
        window.get_by_role("button", name="Save").click()
        window.get_by_role("link", name="Sign in again").click()
        page.fill("[name=login]", funded.email)
        page.fill("[name=password]", PASSWORD)
        page.press("[name=password]", "Enter")
        expect(window.get_by_text("It is not saved yet")).to_be_visible()
        expect(window.get_by_label(label)).to_have_value(value)
        window.get_by_role("button", name="Save").click()

    table.press("o")
    save_signed_out_and_again(table.window("options"), "Winning", "35")
    expect(table.window("options")).to_be_hidden()
    assert Options.objects.get(player=funded).winning_volume == 35

    table.button("favourites").click()
    save_signed_out_and_again(table.window("favourites"), "Save the chips", "Mine")
    expect(table.window("favourites")).to_contain_text("1 of 15 kept")
    assert funded.favourites.get().stakes == {"17": 100}
