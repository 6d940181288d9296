"""A Swedish player's whole visit, on a Swedish site, without a word of English."""

import re

import pytest
from playwright.sync_api import expect

from casino.languages import catalogues
from casino.models import OutboundEmail, Player, Site
from casino.outbox import body_of
from tests.support.players import PASSWORD
from tests.support.protection import make_check_due_in
from tests.support.table import TablePage, choose_options

pytestmark = pytest.mark.once

ORGANISATIONS = (
    "Gambling Therapy|National Council on Problem Gambling|Gamblers Anonymous|GamCare"
    "|Joueurs Info Service"
)

# Closed windows and folds count too, and so does what only a screen reader says.
ALL_TEXT = """() => {
  const page = document.documentElement.cloneNode(true);
  page.querySelectorAll("script, style, code, [lang]:not([lang=sv])").forEach((e) => e.remove());
  const names = ["aria-label", "aria-description", "title", "placeholder", "alt"];
  return [...page.querySelectorAll("*")].flatMap((element) => [
    ...names.map((name) => element.getAttribute(name) ?? ""),
    ...[...element.childNodes].filter((node) => node.nodeType === 3).map((node) => node.data),
  ]).join(" ");
}"""


def words_in(text):
    """Without placeholders, tags, addresses and codes: a random hash can spell "add"."""
    prose = re.sub(r"%\(\w+\)s|<.*?>|\S+[@/]\S+|[\w-]*\d[\w-]*", " ", text)
    return set(re.findall(r"[^\W\d_]{2,}", prose.lower()))


def english_vocabulary():
    """The words of the site's English that its Swedish never uses. Unmarked text has them too."""
    english, swedish = set(), set()
    for message in filter(lambda each: each.id, catalogues.read("sv")):
        for found, forms in ((english, message.id), (swedish, message.string)):
            found |= words_in(forms if isinstance(forms, str) else " ".join(forms))
    return english - swedish


def test_from_sign_up_to_self_exclusion(open_page, start_server):
    Site.objects.update(currency="SEK")  # as if it had first started so
    site = {"JURISDICTION": "se", "CURRENCY": "SEK", "LANGUAGES": "en,sv"}
    server = start_server("--no-jobs", **{f"FAIRWHEEL_{name}": site[name] for name in site})
    page = open_page(server=server, locale="sv-SE")
    english, seen = english_vocabulary(), set()
    assert {"the", "your", "deposit", "spin"} <= english

    def read(phrase):
        expect(page.locator("body")).to_contain_text(phrase)
        expect(page.locator("html")).to_have_attribute("lang", "sv")
        seen.update(words_in(re.sub(ORGANISATIONS, "", page.evaluate(ALL_TEXT))))

    def send(**fields):
        for name, value in fields.items():
            page.fill(f"#{name}", value)
        page.keyboard.press("Enter")

    page.goto("/")
    read("Skapa konto")
    page.get_by_role("link", name="Skapa konto").first.click()
    read("Förnamn")
    names = {"id_first_name": "Åsa", "id_last_name": "Öberg", "id_date_of_birth": "1990-12-10"}
    send(**names, id_email="asa@example.com", id_password1=PASSWORD, id_password2=PASSWORD)

    page.get_by_role("navigation").get_by_role("link", name="Plånbok").click()
    read("Ange dina insättningsgränser")
    send(**{"deposit-day": "500 kr", "deposit-week": "1 000", "deposit-month": "2 000,50"})
    read("Din insättningsgräns per månad är nu 2 000,50 kr.")
    send(deposit_amount="600")
    read("Det skulle överskrida din insättningsgräns per dag på 500,00 kr.")
    send(deposit_amount="250:-")
    read("250,00 kr använt")
    page.get_by_role("link", name="Gränser", exact=True).click()
    send(**{"wager-day": "1"})
    read("Din insatsgräns per dag är nu 1,00 kr.")

    player = Player.objects.get()
    choose_options(player, speed="instant")
    table = TablePage(page)
    table.place("red")
    assert table.spin()
    read("Snurra")
    table.wait_for_a_clear_layout()
    table.place("red")
    assert table.spin() is None
    read("Du har nått din insatsgräns per dag på 1,00 kr.")

    make_check_due_in(player, 0)
    page.reload()
    read("Verklighetskontroll")
    page.get_by_role("button", name="Ta en paus").click()
    page.get_by_label("Avstängningens längd").select_option(label="6 månader")
    page.get_by_label("ingen kan häva den i förtid").check()
    page.get_by_role("button", name="Stäng av mig").click()
    read("Du har stängt av dig")

    mail = " ".join(f"{each.subject} {body_of(each)}" for each in OutboundEmail.objects.all())
    assert "Din självavstängning har börjat." in mail
    assert (seen | words_in(mail)) & english == set()
