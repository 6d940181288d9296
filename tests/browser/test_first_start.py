"""From an empty data folder to a first player's spin, with no shell once the site has started."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.brand import picture
from tests.support.browser import axe_violations
from tests.support.players import PASSWORD
from tests.support.server import Server
from tests.support.sites import query

pytestmark = pytest.mark.once

NAME = "Lucky Lane & Co"


def fill(page, **fields):
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def step(desk, title):
    desk.goto("/admin/")
    return desk.locator(".set-up li", has_text=title)


def name_the_site(desk):
    step(desk, "Name the site").get_by_role("link").click()
    fill(desk, name=NAME, accent="#123", felt="#1a2f5a", footer="Lucky Lane Ltd, licence 7")
    press(desk, "Save")
    expect(desk.get_by_text("Choose a lighter colour")).to_be_visible()
    fill(desk, accent="#8cf")
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": picture().ljust(10**6, b"\0")}
    desk.set_input_files("[name=logo]", logo)
    desk.get_by_label("People with an invitation link").check()
    press(desk, "Save")
    expect(desk).to_have_title(f"Name and looks · {NAME} desk")
    assert axe_violations(desk) == []


def publish_the_outline(desk):
    step(desk, "Publish the terms").get_by_role("link").click()
    desk.get_by_role("link", name="Start from an outline").click()
    press(desk, "Preview")
    expect(desk.get_by_role("heading", name="Who we are")).to_be_visible()
    press(desk, "Publish")
    expect(desk.get_by_text("Terms, version 1 is published")).to_be_visible()


def add_a_colleague(desk):
    step(desk, "second person in Compliance").get_by_role("link").click()
    desk.get_by_role("link", name="Add a member of staff").click()
    fill(desk, first_name="Cleo", email="cleo@example.com", password=PASSWORD)
    desk.check("[value=Compliance]")
    press(desk, "Add a member of staff")
    expect(desk.get_by_text("Cleo can now sign in")).to_be_visible()


def join_and_deposit(page, link):
    page.goto(link)
    fill(page, first_name="Ada", email="ada@example.com", date_of_birth="1990-12-10")
    fill(page, password1=PASSWORD, password2=PASSWORD)
    page.get_by_label("I have read the terms").check()
    press(page, "Sign up")
    page.fill("#deposit_amount", "100")
    page.press("#deposit_amount", "Enter")
    expect(page.get_by_text("was added to your balance")).to_be_visible()


def spin(page):
    page.wait_for_selector("[data-table][data-phase]:not([data-busy])")
    page.click('[data-spot="red"]')
    page.click("[data-action=spin]")


@pytest.mark.soak
def test_an_owner_sets_up_a_site_and_its_first_player_spins(new_site, open_page):
    with Server("--workers", "2", **new_site) as site:
        desk, page = (open_page(server=site, reduced_motion="reduce") for _ in range(2))
        desk.goto(re.search(r"/accounts/owner/\S+", site.output)[0])
        fill(desk, email="owner@example.com", password1=PASSWORD, password2=PASSWORD)
        press(desk, "Create the owner")
        expect(desk.locator(".set-up li", has_text="Name the site")).to_contain_text("To do")

        name_the_site(desk)
        publish_the_outline(desk)
        add_a_colleague(desk)
        desk.goto("/admin/invitations/")
        press(desk, "Make a link")
        join_and_deposit(page, desk.inner_text(".to-copy"))

        page.goto("/roulette/european/")
        expect(page).to_have_title(f"European roulette · {NAME}")
        expect(page.locator(".table")).to_have_css("background-color", "rgb(26, 47, 90)")
        assert page.locator(".brand img").evaluate("logo => logo.naturalWidth") == 90
        spin(page)
        expect(page.locator("[data-info=win]")).to_have_attribute("data-round", re.compile("."))

        # The table is still open when the terms change.
        desk.goto("/admin/terms/")
        fill(desk, text_en="Be kind to the croupier.")
        press(desk, "Publish")
        expect(desk.get_by_text("Terms, version 2 is published")).to_be_visible()
        spin(page)
        expect(page.get_by_text("Be kind to the croupier.")).to_be_visible()
        assert axe_violations(page) == []
        page.get_by_label("I have read the terms").check()
        press(page, "Accept")
        expect(page).to_have_url(f"{site.url}/roulette/european/")

        for title in ("Name the site", "the terms", "in Compliance", "background jobs"):
            expect(step(desk, title)).to_contain_text("Done")
        assert axe_violations(desk) == []
        desk.close()
        page.close()
    assert query(new_site, "SELECT COUNT(*) FROM fairness_round") == [(1,)]
