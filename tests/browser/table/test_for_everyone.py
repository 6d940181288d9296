"""Every screen, a screen reader's needs, and no JavaScript."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import axe_violations
from tests.support.players import rig, spin
from tests.support.table import DESKTOP, SCREENS, SIDEWAYS, UPRIGHT

_MISFITS = """() => {
  const shown = [...document.querySelectorAll(
    ".table :is(button, label, .wheel, .odds dl, #call, .recent, .placard)," +
    ".table-header :is(a, button), .table-footer :is(dl, p)"
  )].filter((e) => e.checkVisibility() && !e.closest(".calls"));
  const outside = shown.filter((element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5;
  }).map((element) => element.outerHTML.slice(0, 80));
  const { scrollWidth, scrollHeight } = document.documentElement;
  return scrollWidth > innerWidth || scrollHeight > innerHeight ? ["scrolls", ...outside] : outside;
}"""


def violations(page):
    """The layout's lines and corners are excepted from the target size, and from nothing else."""
    return [
        (rule, html)
        for rule, html in axe_violations(page)
        if not (rule == "target-size" and 'class="spot ' in html and " box " not in html)
    ]


@pytest.mark.parametrize("slug", ["low-stakes", "french"])
def test_no_listed_screen_scrolls_or_clips(sit, funded, slug):
    spin(funded, {"red": 100}, slug)
    table = sit(slug, speed="normal")
    table.hold_the_wheel()
    table.place("0", "17", "high")

    def fits_everywhere():
        for screen in SCREENS:
            table.page.set_viewport_size(screen)
            assert table.page.evaluate(_MISFITS) == [], screen

    fits_everywhere()
    table.press("g")
    fits_everywhere()
    table.press("Space")
    table.wait_for_the_wheel()
    fits_everywhere()


@pytest.mark.parametrize("viewport", [DESKTOP, UPRIGHT, SIDEWAYS], ids=str)
def test_axe_finds_nothing_on_the_table(sit, funded, viewport):
    rig(funded, 0)
    spin(funded, {"red": 100}, "french")
    table = sit("french", viewport=viewport)
    table.place("17", "1-2")
    assert violations(table.page) == []

    table.press("g")
    assert violations(table.page) == []


def test_axe_finds_nothing_in_the_windows(sit, funded):
    spin(funded, {"red": 100})
    table = sit()
    table.place("17")

    names = "options autoplay rules paytable history statistics favourites fairness"
    for name in names.split():
        table.button(name).click()
        expect(table.window(name)).not_to_contain_text("Loading…")
        assert violations(table.page) == [], name
        table.press("Escape")


def test_a_whole_round_without_javascript(open_page, funded):
    rig(funded, 17)
    page = open_page(funded, java_script_enabled=False)
    page.goto("/roulette/european/")
    bet = page.locator("[data-info=bet]")
    expect(page.locator("[data-action=options]")).to_be_hidden()

    page.click('[data-chip="500"]')
    for press, total in [
        ('[data-spot="17-20"]', "$5.00"),
        ('[data-spot="red"]', "$10.00"),
        ("[data-action=double]", "$20.00"),
        ("[data-action=undo]", "$10.00"),
    ]:
        page.click(press)
        expect(bet).to_have_text(total)
    page.click("[data-action=spin]")

    expect(page.locator("#call")).to_have_text("17 black You win $90.00")
    expect(page.locator("[data-info=number]")).to_have_text("17")
    expect(page.locator("[data-info=balance]")).to_have_text("$1,080.00")
    page.reload()
    assert funded.rounds.count() == 1
