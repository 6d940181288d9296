"""The table page, as a player handles it."""

import re

from playwright.sync_api import expect

from roulette.models import Options

DESKTOP = {"width": 1366, "height": 768}
UPRIGHT = {"width": 360, "height": 640}
SIDEWAYS = {"width": 844, "height": 340}
SCREENS = [
    DESKTOP,
    {"width": 1024, "height": 768},
    {"width": 1920, "height": 1080},
    {"width": 390, "height": 650},
    UPRIGHT,
    SIDEWAYS,
]

SALON_STATE = re.compile(r"/api/v1/shared-tables/salon/(\?|$)")

# Holds each animation of the wheel at its start, so that a test can look at a spin for as long as
# it likes, however slow the machine.
_HOLD_THE_WHEEL = """() => {
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (...given) {
    const motion = animate.apply(this, given);
    if (this.closest(".wheel")) motion.pause();
    return motion;
  };
}"""

# Notices are found by where they are drawn, as one that lets clicks through still hides things.
_COVERED = """() => {
  const shown = (selector) => [...document.querySelectorAll(selector)]
    .filter((e) => e.checkVisibility({visibilityProperty: true}));
  const notices = shown(".messages, .toast, .fairness-alarm, #notice:has(span:not(:empty))");
  const wanted = shown("a, button, label, #call, .recent, [data-info]");
  return notices.flatMap((notice) => wanted.filter((element) => {
    const [a, b] = [notice, element].map((each) => each.getBoundingClientRect());
    const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
    const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
    return !notice.contains(element) && across > 1 && down > 1;
  }).map((element) => `${notice.id || notice.className}: ${element.outerHTML.slice(0, 70)}`));
}"""

# A shared table goes on by itself, so a slow test may look only after the words have gone.
_LISTEN = """() => {
  window.heard = [];
  const croupier = document.querySelector(".croupier");
  new MutationObserver(() => heard.push(croupier.textContent))
    .observe(croupier, {subtree: true, childList: true});
}"""


def covered_by_notices(page):
    """Each spot, result and control that a message or notice lies over."""
    return page.evaluate(_COVERED)


def first_load(page):
    """Reload with an empty cache, and give each answer's bytes as sent, headers included."""
    page.wait_for_load_state("networkidle")  # or the last load's answers would count too
    sizes, devtools = [], page.context.new_cdp_session(page)
    devtools.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    devtools.send("Network.enable")
    devtools.send("Network.clearBrowserCache")
    page.reload(wait_until="networkidle")
    devtools.detach()
    return sizes


def choose_options(player, **options):
    Options.objects.update_or_create(player=player, defaults=options)


class TablePage:
    def __init__(self, page, slug="european", query=""):
        self.page = page
        self.notice = page.locator("#notice")
        self.call = page.locator("#call")
        page.goto(f"/roulette/{slug}/{query}")
        self.settle()

    def spot(self, spot):
        return self.page.locator(f'[data-spot="{spot}"]')

    def button(self, action):
        return self.page.locator(f'[data-action="{action}"]')

    def info(self, name):
        return self.page.locator(f'[data-info="{name}"]')

    def window(self, name):
        return self.page.locator(f'[data-window="{name}"]')

    def centre(self, spot):
        box = self.spot(spot).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def place(self, *spots, chip=None):
        if chip:
            self.page.click(f'[data-chip="{chip}"]')
        for spot in spots:
            self.spot(spot).click()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def settle(self):
        """Wait until the script is running, and the server has answered every click."""
        self.page.wait_for_selector("[data-table][data-phase]:not([data-busy])")

    def stakes(self):
        """The chips on the layout, in cents by spot."""
        self.settle()
        return self.page.eval_on_selector_all(
            "#slip [data-bet]",
            """chips => Object.fromEntries(chips.map(
                 c => [c.dataset.bet, Math.round(c.textContent.replace(",", ".") * 100)]))""",
        )

    def lit(self):
        return set(
            self.page.eval_on_selector_all(".layout .lit", "all => all.map(e => +e.textContent)")
        )

    def hold_the_wheel(self):
        self.page.evaluate(_HOLD_THE_WHEEL)

    def wait_for_the_wheel(self):
        self.page.wait_for_selector(".wheel.turning")

    def let_the_ball_land(self):
        self.page.eval_on_selector(
            ".wheel", "wheel => wheel.getAnimations({subtree: true}).forEach(a => a.finish())"
        )
        expect(self.info("number")).not_to_be_empty()

    def spin(self, start=None):
        """Press Spin, or call `start`, and give the round once the ball has landed."""
        self.page.evaluate(
            """() => { window.ended = undefined; document.addEventListener(
                 "fairwheel:spin-end", event => window.ended = event.detail, {once: true}) }"""
        )
        (start or self.button("spin").click)()
        return self.page.wait_for_function("() => window.ended").json_value()["round"]

    def wait_for_a_clear_layout(self):
        self.page.wait_for_selector("[data-phase=betting]:not([data-busy], .autoplaying)")


class SharedTablePage(TablePage):
    def __init__(self, page, slug="salon", query=""):
        super().__init__(page, slug, query)
        page.evaluate(_LISTEN)
        self.countdown = page.locator("[data-countdown]")
        self.proof = page.locator("[data-proof]")
        expect(page.locator("[data-chain=anchor]")).not_to_be_empty()

    def wait_until(self, status):
        """The player's chips are "empty", "held", "sending" or "on"."""
        expect(self.button("bet")).to_have_attribute("data-slip", status)

    def wait_to_have_heard(self, words):
        self.page.wait_for_function("words => heard.some(each => each.includes(words))", arg=words)

    def bet(self, *spots, chip=None):
        self.place(*spots, chip=chip)
        self.wait_until("on")

    def others(self):
        return self.page.locator(".others .chip")

    def verdicts(self):
        return self.page.locator("[data-verdicts-list] li")
