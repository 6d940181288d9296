"""A whole night in Chromium: a big screen, and three phones that join by its link."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from backoffice import nights
from backoffice.audit.run import run_audit
from tests.support.browser import axe_violations
from tests.support.nights import set_up
from tests.support.players import PASSWORD, balance, dollars, make_staff
from tests.support.shared import hurry, rig_table

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "reduced_motion": "reduce"}
BETS = {"Ann": "17", "<b>Bo</b>": "red", "Cyd": "black"}


def join(phone, link, nickname, name):
    phone.goto(link)
    phone.get_by_role("link", name="Create an account").click()
    for field, text in {
        "first_name": name,
        "date_of_birth": "1990-01-01",
        "email": f"{name}@example.com",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }.items():
        phone.locator(f"[name={field}]").fill(text)
    phone.get_by_role("button", name="Sign up").click()
    phone.get_by_label("Nickname").fill(nickname)
    phone.get_by_role("button", name="Join the night").click()
    expect(phone.locator("#notice")).to_contain_text("The host has not started play yet.")
    expect(phone.locator("#call")).to_contain_text("Starting soon")


@pytest.mark.once
def test_all_see_one_number_and_the_standings_agree_with_the_ledger(open_page):
    # The countdown is long until all chips are on, however slow the machine, and then 5 seconds.
    night = set_up(name="Quiz night", spins=1, betting_seconds=300, started=False)
    slug = night.table.slug
    rig_table(17, slug)
    screen = open_page(viewport={"width": 1280, "height": 720})
    screen.goto(urlsplit(night.screen_link).path)
    link = urlsplit(screen.locator(".invite p").inner_text()).path
    phones = {nickname: open_page(**PHONE) for nickname in BETS}
    for nickname, name in zip(BETS, ("annika", "bertil", "cyrus"), strict=True):
        join(phones[nickname], link, nickname, name)
    expect(screen.locator("#night-board bdi")).to_have_text([*BETS])

    nights.start(actor=make_staff("Operator"), night=night)
    for nickname, spot in BETS.items():
        phone = phones[nickname]
        expect(phone.locator("#night-stack")).to_contain_text("Spin 1 of 1")
        expect(phone.locator("#notice")).not_to_contain_text("not started")
        phone.locator(f'[data-spot="{spot}"]').first.click()
        expect(phone.locator("[data-slip=on]")).to_be_visible()
        expect(screen.locator(f'[data-bet="{spot}"]')).to_be_visible()
    hurry(slug, seconds=5)

    for page in (screen, *phones.values()):
        expect(page.locator("[data-wheel]")).to_have_attribute("data-rests", "17")
    expect(screen.locator("#night-caption")).to_have_text("Final standings")
    expect(screen.locator("#night-number")).to_have_text("17")
    expect(screen.locator("#night-board li")).to_have_text(
        ["1 Ann $135", "2 Cyd $101", "3 <b>Bo</b> $99"]
    )
    for nickname, chips in {"Ann": 135, "Cyd": 101, "<b>Bo</b>": 99}.items():
        expect(phones[nickname].locator("#night-stack dd")).to_have_text(f"${chips} in chips")
        assert balance(night.guests.get(nickname=nickname).player) == dollars(chips)
    assert axe_violations(screen) == []
    phones["Ann"].locator("#night-stack a").click()
    expect(phones["Ann"].locator(".places [aria-current]")).to_have_text("1 Ann $135")
    assert run_audit().faults == []
