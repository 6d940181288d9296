"""Windows keep play out, notices cover nothing, and nothing is cut off."""

from playwright.sync_api import expect

from tests.support.players import dollars, make_player, rig, spin
from tests.support.protection import time_out
from tests.support.table import SCREENS, UPRIGHT, covered_by_notices
from wallet.corrections import adjust

_CUT_OFF = """(selector) => [...document.querySelectorAll(selector)]
  .filter((e) => e.checkVisibility() && e.scrollWidth > e.clientWidth + 1)
  .map((e) => e.outerHTML.slice(0, 70))"""


def test_nothing_reaches_the_table_behind_panic_and_it_stops_autoplay(sit, funded):
    table = sit(speed="fast")
    page, panic = table.page, table.page.get_by_role("dialog", name="Stop for 24 hours?")
    table.hold_the_wheel()
    table.place("red")
    table.press("a")
    table.window("autoplay").get_by_role("button", name="Start").click()
    table.wait_for_the_wheel()

    page.get_by_role("button", name="Panic").click()
    expect(panic).to_be_focused()
    table.let_the_ball_land()
    table.wait_for_a_clear_layout()
    table.press("Enter", "l", "Space")
    page.mouse.click(*table.centre("36"))
    box = table.button("rebet-spin").bounding_box()
    page.mouse.click(box["x"] + 20, box["y"] + 20)

    expect(panic).to_be_visible()
    assert (table.stakes(), funded.rounds.count(), funded.breaks.count()) == ({}, 1, 0)
    panic.get_by_role("button", name="Cancel").dblclick()
    expect(panic).to_be_hidden()
    assert table.stakes() == {}


def test_a_spin_that_waits_for_its_chips_is_called_off_by_panic(sit, funded):
    table, held = sit(), []
    table.page.route("**/slip/", lambda route: held.append(route), times=1)
    table.spot("17").click()
    table.press("Space")

    table.page.get_by_role("button", name="Panic").click()
    held[0].continue_()

    table.wait_for_a_clear_layout()
    assert (table.stakes(), funded.rounds.count()) == ({"17": 100}, 0)


def test_a_phones_menu_is_modal_and_large_amounts_fit(sit):
    player = make_player(funds=dollars(1000))
    adjust(player=player, amount=dollars(54321), reference="test")
    rig(player, 17)
    spin(player, {"17": dollars(100), "black": dollars(500), "odd": dollars(400)})
    table = sit(player=player, viewport=UPRIGHT, has_touch=True, is_mobile=True)
    menu = table.window("menu")

    table.button("menu").tap()
    expect(table.button("options")).to_be_focused()
    table.page.touchscreen.tap(*table.centre("34"))
    expect(menu).to_be_hidden()
    assert table.stakes() == {}

    assert table.page.evaluate(_CUT_OFF, ".table-footer, .info-bar") == []
    table.button("menu").tap()
    table.button("history").tap()
    expect(table.window("history")).to_contain_text("+$4,400.00")
    expect(menu).to_be_hidden()
    assert table.page.evaluate(_CUT_OFF, ".window .scroller") == []

    table.press("Escape", "p")
    expect(table.window("paytable")).to_contain_text("Call bets")
    assert table.page.evaluate(_CUT_OFF, ".call-list, .call-list *") == []
    table.press("Escape", "g")
    table.page.set_viewport_size({"width": 1024, "height": 768})
    assert table.page.evaluate(_CUT_OFF, ".group-bets, .group-bets header, .calls, .edits") == []


def test_no_notice_covers_a_spot_the_result_or_a_control(sit, funded):
    spin(funded, {"red": 100})
    time_out(funded)
    table = sit()
    expect(table.page.locator(".toast")).to_be_visible()
    expect(table.notice).to_contain_text("time-out")

    for screen in SCREENS:
        table.page.set_viewport_size(screen)
        assert covered_by_notices(table.page) == [], screen
        expect(table.page.get_by_role("link", name="get help")).to_be_in_viewport(ratio=0.9)
