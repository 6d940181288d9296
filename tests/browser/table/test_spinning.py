"""From the press of Spin to a clear layout."""

from datetime import UTC, datetime, timedelta

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from roulette.models import Table
from tests.support.players import balance, dollars, make_player, rig, rotate, spin
from tests.support.table import UPRIGHT, SharedTablePage, TablePage, choose_options

SPINS = "**/spins/"


def note_payments(table):
    """A function that lists the chips swept and paid so far, in order."""
    table.page.evaluate(
        """() => { window.seen = []; new MutationObserver(changes => changes.forEach(change => {
             change.addedNodes.forEach(c =>
               c.dataset.paid && seen.push([c.dataset.paid, c.textContent]));
             change.removedNodes.forEach(c =>
               c.dataset.outcome === "lost" && seen.push([c.dataset.on, "swept"]));
           })).observe(document.querySelector("#payout"), {childList: true}) }"""
    )
    return lambda: [tuple(each) for each in table.page.evaluate("() => seen")]


def test_nothing_gives_the_result_away_before_the_ball_lands(sit, funded):
    rig(funded, 17)
    table = sit(speed="normal")
    table.hold_the_wheel()
    table.place("black", chip=2500)
    expect(table.call).to_have_text("Place your bets")
    table.press("Space")
    table.wait_for_the_wheel()
    assert balance(funded) == dollars(1025)

    table.press("h")
    expect(table.window("history")).to_contain_text("Waiting for the ball")
    assert table.call.inner_text().strip() == "No more bets"
    shown = {name: table.info(name).text_content() for name in ("balance", "bet", "win", "number")}
    assert shown == {"balance": "$1,000.00", "bet": "$25.00", "win": "$0.00", "number": ""}
    assert table.page.locator(".won, .last-numbers li, [data-rests]").count() == 0
    assert not any(amount in table.page.content() for amount in ("1,025", "102500", "$50.00"))

    table.let_the_ball_land()
    shown = {name: table.info(name).text_content() for name in ("balance", "win", "number")}
    assert shown == {"balance": "$1,025.00", "win": "$50.00", "number": "17"}
    expect(table.call).to_have_text("17 black You win $50.00")
    expect(table.window("history").get_by_role("row").last).to_contain_text("+$25.00")
    won = table.page.eval_on_selector_all(".won", "all => all.map(e => e.dataset.spot)")
    assert set(won) == {"17", "black", "odd", "low", "dozen-2", "column-2"}


def test_bets_are_locked_in_a_spin_and_a_tap_skips_it(sit, funded):
    table = sit(speed="normal")
    table.hold_the_wheel()
    table.place("red")
    table.press("Space")
    table.wait_for_the_wheel()

    table.press("c", "l", "Enter")
    assert table.stakes() == {"red": 100}
    table.spot("17").click()

    expect(table.info("number")).not_to_be_empty()
    assert (table.stakes(), funded.rounds.count()) == ({}, 1)


def test_losers_are_swept_and_then_winners_paid_in_the_french_order(sit, funded):
    rig(funded, 17)
    table = sit()
    payments = note_payments(table)
    paid = [
        ("dozen-2", "2"),
        ("column-2", "2"),
        ("black", "1"),
        ("13-14-15-16-17-18", "5"),
        ("16-17-18", "11"),
        ("16-17-19-20", "8"),
        ("17-20", "17"),
        ("17", "35"),
    ]
    table.place("0", *(spot for spot, _ in reversed(paid)))

    table.spin()
    table.wait_for_a_clear_layout()

    assert payments() == [("0", "swept"), *paid]
    expect(table.page.locator(".layout .chip")).to_have_count(0)
    expect(table.call).to_have_text("Place your bets")


def test_a_return_no_larger_than_the_stake_is_not_celebrated(sit, funded):
    rig(funded, 17)
    table = sit(speed="fast")
    table.place("red", "black", chip=500)

    table.spin()

    expect(table.call).to_have_text("17 black $10.00 returned")
    assert table.page.locator(".celebrating").count() == 0
    expect(table.page.locator(".info-bar")).not_to_contain_text("Win")


@pytest.mark.parametrize("press", ["double click", "held Space", "held Enter"])
def test_one_press_makes_one_round(sit, funded, press):
    """A waiting prisoner and a last bet leave a second press something to spin."""
    rig(funded, 0, 0)
    spin(funded, {"red": 100}, "french")
    table = sit("french")
    mouse, keyboard = table.page.mouse, table.page.keyboard

    if press == "double click":
        table.button("rebet-spin").hover()
        table.spin(lambda: (mouse.down(), mouse.up()))
        mouse.down(click_count=2)
        mouse.up(click_count=2)
    else:
        table.spin(lambda: keyboard.down(press.split()[1]))
        for _ in range(5):
            keyboard.down(press.split()[1])
        keyboard.up(press.split()[1])

    table.wait_for_a_clear_layout()
    assert funded.rounds.count() == 2


@pytest.mark.parametrize("fate", ["dropped", "busy"])
def test_a_lost_answer_is_asked_for_again_with_the_same_key(sit, funded, fate):
    table, keys = sit(), []

    def lose_the_first(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        route.fetch()
        return route.abort() if fate == "dropped" else route.fulfill(status=503, body="Bad gateway")

    table.page.route(SPINS, lose_the_first)
    table.place("red")
    shown = table.spin()

    assert keys == [keys[0]] * 2
    assert str(funded.rounds.get().id) == shown["id"]
    expect(table.page.locator(".last-numbers li")).to_have_count(1)


@pytest.mark.parametrize("then", ["silence", "signed out"])
def test_a_spin_whose_fate_stays_unknown_is_given_up_and_leaves_the_layout(sit, funded, then):
    table = sit()
    table.place("red")

    def lose(route):
        route.fetch()
        if then == "silence":
            table.page.clock.set_fixed_time(datetime.now(UTC) + timedelta(minutes=2))
        else:
            Session.objects.all().delete()
        route.abort()

    table.page.route(SPINS, lose, times=1)

    assert table.spin() is None
    expect(table.notice).to_contain_text("may or may not have been played")
    assert (table.stakes(), funded.rounds.count()) == ({}, 1)


def test_losing_the_last_of_the_balance_offers_the_cashier(sit):
    player = make_player(funds=100)
    rig(player, 2)
    choose_options(player, warnings=False)
    table = sit(player=player)
    table.place("red")

    table.spin()

    expect(table.notice.get_by_role("link")).to_be_visible()


@pytest.mark.once
def test_an_unchecked_player_gets_a_link_to_the_staff(sit, start_server):
    server = start_server("--no-jobs", FAIRWHEEL_IDENTITY_CHECK="required")
    table = sit(server=server, viewport=UPRIGHT)
    link = table.notice.get_by_role("link", name="Contact us")
    table.place("red")
    assert table.spin() is None
    expect(link).to_be_in_viewport()
    table.place("17")
    expect(link).to_be_hidden()

    SharedTablePage(table.page).place("red")
    link.click()

    expect(table.page).to_have_url("/contact/")


@pytest.mark.parametrize("moment", ["ball rolling", "answer on its way", "request on its way"])
def test_a_reload_in_mid_spin_loses_nothing(sit, funded, moment):
    rig(funded, 17)
    table, held = sit(speed="normal"), []
    table.hold_the_wheel()
    table.place("17")
    if moment == "ball rolling":
        table.press("Space")
        table.wait_for_the_wheel()
    else:
        table.page.route(SPINS, lambda route: held.append(route), times=1)
        table.press("Space")
        while not held:
            table.page.wait_for_timeout(20)
        if moment == "answer on its way":
            held[0].fetch()

    table.page.reload()

    expect(table.info("balance")).to_have_text("$1,035.00")
    table.wait_for_a_clear_layout()
    expect(table.page.locator(".last-numbers li")).to_have_text(["17"])
    assert (table.stakes(), funded.rounds.count()) == ({}, 1)


def test_a_rotation_in_another_tab_does_not_stop_the_spin(sit, funded):
    table = sit()
    table.place("red")
    table.spin()
    rotate(funded, "from elsewhere")

    assert table.spin(lambda: table.press("Enter"))["client_seed"] == "from elsewhere"


def test_a_refusal_leaves_the_chips_on_the_table(sit):
    table = sit()
    table.place("red")
    Table.objects.update(status="paused")

    assert table.spin() is None

    expect(table.notice).to_contain_text("This table is closed.")
    assert table.stakes() == {"red": 100}


def test_a_prisoner_stays_locked_on_the_layout_until_it_is_freed(sit, funded):
    rig(funded, 0, 0, {1, 3, 5, 7, 9})
    table = sit("french")
    prisoner = table.page.locator("[data-prisoner=odd]")
    expect(table.spot("odd")).to_contain_text("Impair")
    table.place("odd", chip=500)

    table.spin()
    table.wait_for_a_clear_layout()
    expect(prisoner).to_have_accessible_name("$5.00 in prison on odd, at depth 1")

    assert table.spin()["bets"] == []
    table.page.reload()
    table.settle()
    table.press("x")
    table.place("odd")
    expect(prisoner).to_have_attribute("data-depth", "2")

    table.spin()
    table.wait_for_a_clear_layout()
    expect(prisoner).to_have_attribute("data-depth", "1")

    rig(funded, 17)
    table.spin()
    assert table.page.locator(".celebrating").count() == 0
    table.wait_for_a_clear_layout()
    expect(prisoner).to_have_count(0)
    expect(table.info("balance")).to_have_text("$1,000.00")


def test_the_last_ten_numbers_run_newest_first(sit, funded):
    earlier = [spin(funded, {"red": 100}).number for _ in range(11)]
    table = sit()

    latest = table.spin(lambda: table.press("Enter"))["number"]

    expected = [str(number) for number in [latest, *reversed(earlier)]][:10]
    expect(table.page.locator(".last-numbers li")).to_have_text(expected)
    table.button("statistics").click()
    count = [*earlier, latest].count(latest)
    expect(table.page.locator(f'[data-tally="{latest}"]')).to_have_text(str(count))
    expect(table.window("statistics")).to_contain_text("chance expects of each number: 0.3")


def test_an_upright_phone_can_play_and_the_wheel_comes_over_the_layout(sit, funded):
    rig(funded, 17)
    table = sit(speed="normal", viewport=UPRIGHT, has_touch=True, is_mobile=True)
    table.hold_the_wheel()
    wheel = table.page.locator(".wheel")
    expect(wheel).to_be_hidden()

    table.spot("17").tap()
    table.button("spin").tap()
    expect(wheel).to_be_in_viewport(ratio=1)
    table.wait_for_the_wheel()
    wheel.tap()

    expect(table.info("balance")).to_have_text("$1,035.00")
    expect(wheel).to_be_hidden()
    assert table.stakes() == {}


def test_reduced_motion_turns_nothing(sit):
    table = sit(speed="normal", reduced_motion="reduce")
    table.hold_the_wheel()
    table.place("red")
    table.press("Space")
    table.wait_for_the_wheel()

    frames = table.page.evaluate(
        "() => document.getAnimations().flatMap(a => a.effect.getKeyframes())"
    )

    assert not any("transform" in frame for frame in frames)
    table.let_the_ball_land()


def test_the_table_disconnects_after_fifteen_idle_minutes(open_page, funded):
    page = open_page(funded)
    page.clock.install()
    table = TablePage(page)

    page.clock.fast_forward("14:00")
    table.place("17")
    page.clock.fast_forward("14:00")
    expect(table.window("disconnected")).to_be_hidden()
    page.clock.fast_forward("01:01")
    with page.expect_navigation():
        page.get_by_role("button", name="Reconnect").click()

    assert table.stakes() == {"17": 100}


def test_britain_has_no_autoplay_speeds_or_skipping(sit, start_server):
    table = sit(server=start_server("--no-jobs", FAIRWHEEL_JURISDICTION="gb"), speed="instant")
    table.hold_the_wheel()
    assert table.page.locator("[data-action=autoplay], [name=speed]").count() == 0
    table.place("red")
    table.press("Space")
    table.wait_for_the_wheel()

    table.press("Space")
    table.spot("17").click()

    motions = table.page.eval_on_selector(
        "[data-ball]",
        "ball => ball.getAnimations().map(a => [a.playState, a.effect.getTiming().duration])",
    )
    assert motions == [["paused", 6000]]
