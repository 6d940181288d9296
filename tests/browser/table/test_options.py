"""Options, and the sounds that they govern."""

from playwright.sync_api import expect

from tests.support.players import rig
from tests.support.table import TablePage, choose_options

# Follows each sound that starts to the speakers, and notes the volumes that it passes on the way.
_LISTEN = """
const next = new Map();
const { connect } = AudioNode.prototype;
AudioNode.prototype.connect = function (to) { next.set(this, to); return connect.call(this, to); };
const started = [];
for (const kind of [OscillatorNode, AudioBufferSourceNode]) {
  const { start } = kind.prototype;
  kind.prototype.start = function (...given) { started.push(this); start.apply(this, given); };
}
window.heard = () => [...new Set(started.splice(0).flatMap((node) => {
  const path = [node];
  while (next.has(path.at(-1))) path.push(next.get(path.at(-1)));
  if (!(path.at(-1) instanceof AudioDestinationNode)) return [];
  return path.slice(-3, -1).map((bus) => Math.round(100 * Math.sqrt(bus.gain.value))).join(" of ");
}))].sort();
"""


def test_options_survive_a_new_sign_in_and_cancel_keeps_the_old_ones(sit, open_page, funded):
    table = sit(speed="normal")
    window = table.window("options")
    table.press("o")
    window.get_by_label("Bet-zone highlight").uncheck()
    window.get_by_role("button", name="Cancel").click()
    table.spot("1-2").hover()
    assert table.lit() == {1, 2}

    table.press("o")
    expect(window.get_by_label("Bet-zone highlight")).to_be_checked()
    window.get_by_label("Bet-zone highlight").uncheck()
    window.get_by_label("Fast").check()
    window.get_by_label("Winning").fill("35")
    window.get_by_role("button", name="Save").click()
    expect(window).to_be_hidden()
    table.spot("2-3").hover()
    assert table.lit() == set()

    again = TablePage(open_page(funded))
    expect(again.page.get_by_label("Winning")).to_have_value("35")
    again.hold_the_wheel()
    again.place("2-3")
    assert again.lit() == set()
    again.press("Space")
    again.wait_for_the_wheel()
    duration = "ball => ball.getAnimations()[0].effect.getTiming().duration"
    assert again.page.eval_on_selector("[data-ball]", duration) == 2000


def test_the_highlight_fades_only_if_asked(sit, funded):
    def fades(table):
        table.spot("17").hover()
        table.spot("red").hover()
        return table.spot("17").evaluate("e => getComputedStyle(e, '::before').transitionDuration")

    assert fades(sit()) == "0.5s"
    choose_options(funded, fading_highlight=False)
    assert fades(sit()) == "0s"


def test_warnings_can_be_turned_off_but_protection_messages_cannot(sit, funded, api):
    choose_options(funded, warnings=False)
    api.put("limits/wager/day/", {"amount": 100})
    table = sit()

    table.place("17", "17", chip=50000)
    assert (table.stakes(), table.notice.inner_text()) == ({"17": 10000}, "")

    assert table.spin() is None
    expect(table.notice).to_contain_text("limit")


def test_each_sound_goes_through_its_own_volume_and_only_a_win_chimes(open_page, funded):
    volumes = {"general_volume": 90, "winning_volume": 70, "game_volume": 50}
    choose_options(funded, speed="instant", background_volume=30, **volumes)
    rig(funded, 17, 17)
    page = open_page(funded)
    page.add_init_script(_LISTEN)
    table = TablePage(page)

    def heard():
        return page.wait_for_function("() => { const all = heard(); return all.length && all }")

    page.click('[data-chip="500"]')
    assert heard().json_value() == ["30 of 90"]
    table.place("red", "black")
    assert heard().json_value() == ["50 of 90"]
    table.spin()
    assert heard().json_value() == ["50 of 90"]
    table.place("17")
    table.spin()
    assert heard().json_value() == ["50 of 90", "70 of 90"]

    table.press("m")
    table.place("17")
    assert heard().json_value() == ["0 of 0"]
    page.reload()
    expect(table.button("mute")).to_have_attribute("aria-pressed", "true")
