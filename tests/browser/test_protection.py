import zipfile

import pytest
from playwright.sync_api import expect

from casino.models import OutboundEmail
from responsible_gaming.models import PlaySession
from tests.support.browser import axe_violations
from tests.support.players import dollars, make_player, spin, withdraw
from tests.support.processes import wait_for
from tests.support.protection import exclude, lose, make_check_due_in, make_review_due, set_limit
from tests.support.table import UPRIGHT, TablePage, choose_options

RED = {"red": 100}


@pytest.fixture
def player(server):
    player = make_player(funds=dollars(100))
    choose_options(player, speed="instant")
    return player


def check_on(page):
    return page.get_by_role("dialog", name="Reality check")


def test_the_panic_button_takes_two_clicks_and_stops_another_tab(open_page, player):
    table = TablePage(open_page(player))
    table.place("red")
    page = open_page(player, viewport=UPRIGHT)
    TablePage(page)

    page.get_by_role("button", name="Panic").click()
    assert axe_violations(page) == []
    page.get_by_role("button", name="Stop for 24 hours").click()

    expect(page.get_by_role("main")).to_contain_text("You are on a time-out until")
    assert table.spin() is None
    expect(table.notice).to_contain_text("You are on a time-out until")


def test_an_exclusion_in_one_tab_stops_the_next_spin_in_another(open_page, player):
    table = TablePage(open_page(player))
    table.place("red")
    page = open_page(player)
    page.goto("/protection/")

    page.get_by_label("Length of the exclusion").select_option("6")
    page.get_by_label("nobody can end it early").check()
    page.get_by_role("button", name="Exclude myself").click()

    page.get_by_role("link", name="Withdraw $100.00").wait_for()
    assert axe_violations(page) == []
    assert table.spin() is None
    page.get_by_role("link", name="Withdraw $100.00").click()
    page.locator("#withdraw").get_by_role("button", name="Withdraw").click()
    expect(page.get_by_text("$100.00 was withdrawn.")).to_be_visible()


def test_a_time_limit_set_on_the_page_stops_the_table(open_page, player):
    page = open_page(player)
    page.goto("/protection/")
    page.get_by_label("Per day (minutes)").fill("0")
    page.keyboard.press("Enter")
    expect(page.get_by_role("meter", name="Daily time limit")).to_be_visible()

    table = TablePage(page)
    table.place("red")

    assert table.spin() is None
    expect(table.notice).to_contain_text("You have reached your daily time limit")


def test_a_due_check_holds_through_escape_reloads_and_tabs_until_it_is_answered(open_page, player):
    lose(player, dollars(5))
    make_check_due_in(player, 0)
    page, other = open_page(player), open_page(player)
    table = TablePage(page)
    other.goto("/wallet/")

    table.press("Escape", "Escape", "Space", "Enter")
    expect(check_on(page)).to_contain_text("−$5.00")
    assert axe_violations(page) == []
    page.reload()
    check_on(page).get_by_role("button", name="Go on").click()

    expect(check_on(page)).to_be_hidden()
    expect(check_on(other)).to_be_hidden()
    table.place("red")
    assert table.spin()
    assert player.reality_checks.count() == 1


def test_the_check_and_the_session_result_wait_for_the_ball(open_page, player):
    choose_options(player, speed="normal")
    page = open_page(player)
    page.clock.install()
    table = TablePage(page)
    table.hold_the_wheel()
    table.place("17")
    table.button("spin").click()
    table.wait_for_the_wheel()
    make_check_due_in(player, 0)

    page.clock.run_for(25_000)
    page.evaluate("fetch('/healthz')")
    expect(check_on(page)).to_be_hidden()
    expect(table.info("session-net")).to_have_text("$0.00")
    table.let_the_ball_land()

    expect(check_on(page)).to_be_visible()
    expect(table.info("session-net")).not_to_have_text("$0.00")
    expect(table.info("session-time")).not_to_have_text("0:00:00")


def test_a_due_check_stops_autoplay(open_page, player):
    table = TablePage(open_page(player))
    table.place("red", chip=100)
    table.press("a")
    table.window("autoplay").locator("[name=spins]").fill("90")
    table.window("autoplay").get_by_role("button", name="Start").click()
    wait_for(player.rounds.exists)

    make_check_due_in(player, 0)
    check_on(table.page).get_by_role("button", name="Go on").click()

    expect(check_on(table.page)).to_be_hidden()
    expect(table.button("autoplay")).to_have_text("Autoplay")
    assert player.rounds.count() < 90


def test_in_gb_quick_play_is_gone_and_a_limit_is_the_default(open_page, start_server, player):
    server = start_server("--no-jobs", FAIRWHEEL_JURISDICTION="gb")
    table = TablePage(open_page(player, server=server))
    table.hold_the_wheel()
    table.press("o")
    expect(table.window("options").get_by_role("checkbox").first).to_be_visible()

    assert table.page.locator("[data-action=autoplay], #autoplay-form, [name=speed]").count() == 0
    table.press("Escape")
    table.place("red")
    table.button("spin").click()
    table.wait_for_the_wheel()
    expect(table.button("spin")).to_be_disabled()

    wallet = open_page(make_player(), server=server)
    wallet.goto("/wallet/")
    expect(wallet.locator("#deposit")).to_contain_text("First set a deposit limit")
    assert axe_violations(wallet) == []
    wallet.get_by_role("button", name="I choose not to set a deposit limit").click()
    expect(wallet.locator("#deposit").get_by_role("button", name="Deposit")).to_be_visible()


@pytest.mark.parametrize("broker", [pytest.param("redis", marks=pytest.mark.soak), "files"])
def test_a_real_worker_reminds_a_page_that_is_merely_open_once(
    request, open_page, start_server, player, broker
):
    url = request.getfixturevalue("redis").url if broker == "redis" else None
    page = open_page(player, server=start_server(REDIS_URL=url))
    page.goto("/wallet/")
    spin(player, RED)
    make_check_due_in(player, 0)

    expect(check_on(page)).to_be_visible()
    wait_for(player.notices.exists)
    PlaySession.objects.update(check_told=False)
    wait_for(PlaySession.objects.filter(check_told=True).exists)

    assert player.notices.get().kind == "reality_check"
    assert check_on(page).count() == 1


def test_the_review_charts_download_and_closing(open_page, player):
    lose(player, dollars(5))
    set_limit(player, "loss", "week", dollars(50))
    set_limit(player, "loss", "week", dollars(60))
    make_review_due(player)
    page = open_page(player)
    page.goto("/protection/")

    expect(page.locator("[data-chart=net] rect.negative")).to_be_visible()
    page.get_by_text("The figures, day by day").click()
    assert axe_violations(page) == []
    page.get_by_role("button", name="I have reviewed my limits").click()
    expect(page.get_by_text("We will ask again in six months")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    assert "rounds.csv" in zipfile.ZipFile(download.value.path()).namelist()

    page.get_by_role("link", name="Close my account").click()
    expect(page.get_by_text("Withdraw your balance of $95.00 first.")).to_be_visible()
    withdraw(player, dollars(95))
    page.reload()
    assert axe_violations(page) == []
    page.get_by_label("cannot sign in to it again").check()
    page.get_by_role("button", name="Close my account").click()
    expect(page.get_by_text("Your account is closed.")).to_be_visible()
    assert axe_violations(page) == []
    assert OutboundEmail.objects.filter(subject__contains="closed").exists()


def test_a_notice_reaches_an_open_page_and_stays_dismissed(open_page, player):
    page = open_page(player, viewport=UPRIGHT)
    page.goto("/protection/")
    assert page.evaluate("document.documentElement.scrollWidth") == UPRIGHT["width"]

    exclude(player)
    page.get_by_role("button", name="Dismiss").click()

    expect(page.locator(".toast")).to_be_hidden()
    assert player.notices.get().dismissed_at
