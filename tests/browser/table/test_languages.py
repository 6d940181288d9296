"""The table in each language: its switch, its weight, its words and its fit on a small phone."""

import pytest
from playwright.sync_api import expect

from backoffice.voids import void_round
from casino.models import Site
from roulette.models import Table
from tests.support.players import rig, spin
from tests.support.table import UPRIGHT, first_load

pytestmark = pytest.mark.once

# A label is cut off if its text leaves the screen or its own button or box, or is shortened.
CUT_OFF = """() => {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const [range, cut] = [document.createRange(), []];
  while (texts.nextNode()) {
    const [text, parent] = [texts.currentNode.data.trim(), texts.currentNode.parentElement];
    const shown = parent.checkVisibility({visibilityProperty: true, opacityProperty: true});
    const forTheEye = getComputedStyle(parent).clipPath === "none";
    if (!text || !shown || !forTheEye || parent.closest("svg, .skip-link, .chip")) continue;
    range.selectNode(texts.currentNode);
    const ink = range.getBoundingClientRect();
    const box = parent.closest("button, h1, .scroller, dialog, body").getBoundingClientRect();
    if (ink.left < box.left - 2 || ink.right > box.right + 2) cut.push(text);
  }
  const page = document.documentElement;
  if (page.scrollWidth > innerWidth || page.scrollHeight > innerHeight) cut.push("the page");
  return cut;
}"""


def switch_to(table, name):
    table.button("menu").click()
    table.button("language").click()
    with table.page.expect_navigation():
        table.window("language").get_by_role("button", name=name).click()
    table.settle()


def test_the_table_speaks_each_language(sit, funded, start_server):
    Site.objects.update(currency="SEK")
    Table.objects.filter(slug="french").update(min_stake=50, chips=[50, 100, 500, 2500, 10000])
    server = start_server("--no-jobs", FAIRWHEEL_LANGUAGES="en,sv,fr", FAIRWHEEL_CURRENCY="SEK")
    rig(funded, 36, 17)
    table = sit("french", server=server, viewport=UPRIGHT)
    page = table.page
    table.place("17", "red", chip=50)

    for name, call, bet, half in [
        ("Français", "Faites vos jeux", "1,00 SEK", "0,50"),
        ("English", "Place your bets", "1.00", "0.50"),
        ("Svenska", "Gör era insatser", "1,00 kr", "0,50"),
    ]:
        switch_to(table, name)
        expect(table.call).to_have_text(call)
        assert table.stakes() == {"17": 50, "red": 50}
        expect(table.info("bet")).to_contain_text(bet)
        expect(page.locator("#slip [data-bet=red]")).to_have_text(half)
        assert page.evaluate(CUT_OFF) == [], name
        table.press("g")
        assert page.evaluate(CUT_OFF) == [], name
        assert sum(first_load(page)) <= 175_000, name
        assert table.stakes() == {"17": 50, "red": 50}

    table.press("a")
    fallen = table.window("autoplay").get_by_label("Saldot har minskat med")
    start = table.window("autoplay").get_by_role("button", name="Starta")
    fallen.fill("1,000")
    start.click()
    assert "25,50\xa0kr" in fallen.evaluate("(field) => field.validationMessage")
    fallen.fill("0,99 kr")
    start.click()
    expect(table.notice).to_contain_text("Autospelet startade inte")

    void_round(spin(funded, {"5": 100}))
    table.spin()
    expect(table.call).to_have_text("17 svart Du vinner 18,00 kr")
    assert page.evaluate(CUT_OFF) == []
    table.press("h")
    expect(table.window("history")).to_contain_text("+17,00 kr")
    assert page.evaluate(CUT_OFF) == []
    table.press("Escape")

    table.button("menu").click()
    table.button("fairness").click()
    table.button("rotate").click()
    expect(table.window("fairness")).to_contain_text("1 av 1 snurr har verifierats.")
    expect(table.window("fairness")).to_contain_text("1,00 gavs tillbaka.")
    with page.expect_download() as saved:
        page.click("[data-verdicts-save]")
    assert "1.00 was given back." in saved.value.path().read_text()
