"""Shortcuts, and playing with the keyboard alone."""

import pytest
from playwright.sync_api import expect

from tests.support.players import rig
from tests.support.table import DESKTOP, UPRIGHT, choose_options

_REACHABLE = """(selector) => {
  const reached = new Set([document.querySelector(`${selector}[tabindex="0"]`)]);
  for (const from of reached) {
    for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
      from.focus();
      from.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true, cancelable: true}));
      reached.add(document.activeElement);
    }
  }
  return reached.size;
}"""


def tab_to(table, selector):
    """Press Tab until the focus is on such an element, and count the presses."""
    for presses in range(1, 40):
        table.press("Tab")
        if table.page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return presses
    raise AssertionError(f"Tab does not reach {selector}")


def chosen_chip(table):
    return int(table.page.input_value("[name=chip]:checked"))


def test_a_whole_round_by_keyboard_alone(sit, funded):
    rig(funded, 2)
    table = sit()

    tab_to(table, "[name=chip]")
    table.press("ArrowRight")
    tab_to(table, "[data-spot]")
    table.press("Enter", "Delete", "ArrowRight", "Space", "ArrowRight", "Enter")
    assert table.stakes() == {"0-2": 500, "2": 500}
    assert tab_to(table, "[data-action=spin]") < 15
    table.spin(lambda: table.press("Space"))

    expect(table.info("win")).to_have_text("$270.00")


@pytest.mark.soak
@pytest.mark.parametrize("viewport", [DESKTOP, UPRIGHT], ids=str)
def test_the_arrow_keys_reach_every_spot_and_call(sit, viewport):
    table = sit("french", viewport=viewport)
    assert table.page.evaluate(_REACHABLE, "[data-spot]") == 161

    table.press("g")
    assert table.page.evaluate(_REACHABLE, ".racetrack [data-call]") == 37 + 4
    assert table.page.evaluate(_REACHABLE, ".calls [data-call]") == 10 + 10 + 3 + 37
    table.page.focus("[data-call=tiers]")
    table.press("Enter", "Space")
    assert sum(table.stakes().values()) == 2 * 600


def test_the_betting_shortcuts(sit):
    table = sit()
    table.place("17")

    table.press("ArrowUp", "ArrowUp", "ArrowDown")
    assert chosen_chip(table) == 500
    table.page.mouse.wheel(0, -100)
    expect(table.page.locator('[data-chip="1000"] input')).to_be_checked()

    # The focus is still on 17, but it came there by a click.
    assert table.spin(lambda: table.press("Space"))["staked"] == 100
    assert table.spin(lambda: table.press("Enter"))["staked"] == 100
    table.press("l")
    assert table.stakes() == {"17": 100}
    table.press("C")
    assert table.stakes() == {}

    for key, action, state in [
        ("x", "cancel-bet", "aria-pressed"),
        ("g", "group-bets", "aria-expanded"),
        ("m", "mute", "aria-pressed"),
    ]:
        for expected in ("true", "false"):
            table.press(key)
            expect(table.button(action)).to_have_attribute(state, expected)

    table.press("f")
    table.page.wait_for_function("() => document.fullscreenElement")
    table.press("Escape")
    table.page.wait_for_function("() => !document.fullscreenElement")


def test_a_window_takes_only_its_own_key_and_escape(sit, funded):
    table = sit()
    table.place("17")

    for key, name, words in [
        ("o", "options", "Volume"),
        ("r", "rules", "97.30%"),
        ("p", "paytable", "35:1"),
        ("h", "history", "No spins yet"),
        ("a", "autoplay", "Number of spins"),
    ]:
        expect(table.button(name)).to_have_attribute("title", f"{name.title()} ({key.upper()})")
        for closer in (key, "Escape"):
            table.press(key)
            expect(table.window(name)).to_contain_text(words)
            table.press("c", "g", closer)
            expect(table.window(name)).to_be_hidden()

    table.button("favourites").click()
    table.window("favourites").get_by_role("textbox").press_sequentially("chop flax")
    expect(table.window("favourites").get_by_role("textbox")).to_have_value("chop flax")
    expect(table.page.locator("#group-bets")).to_be_hidden()
    assert (table.stakes(), funded.rounds.count()) == ({"17": 100}, 0)


def test_shortcuts_can_be_turned_off(sit, funded):
    choose_options(funded, shortcuts=False)
    table = sit()
    table.place("17")

    table.press("c", "o", "ArrowUp", "Space")

    assert (table.stakes(), chosen_chip(table), funded.rounds.count()) == ({"17": 200}, 100, 0)
    expect(table.window("options")).to_be_hidden()
