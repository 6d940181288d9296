"""Talking with players, and what is due. `test_desk.py` does these on the demo's data."""

import os
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.limit_jobs import on_a_phone
from tests.support.browser import axe_violations


def player_sees(page, text, picture):
    expect(page.locator("main")).to_contain_text(text)
    page.wait_for_load_state()
    assert axe_violations(page) == []
    for width in (390, 1366):
        page.set_viewport_size({"width": width, "height": 768})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{picture}-{width}.png"), full_page=True)


def do_what_is_overdue(desk):
    desk.signed_in("support").goto("/admin/")
    desk.open("Mine")
    desk.shows("1 overdue")
    desk.open("Complaint: ")
    desk.send("Decide the complaint", outcome="Upheld", text="It is in your wallet. We are sorry.")
    desk.shows("is decided: upheld", "Not read yet")
    desk.signed_in("compliance").goto("/admin/")
    desk.shows("overdue", "See all", picture="due")
    on_a_phone(desk, "due")


def answer_a_dispute_that_a_player_raises(desk):
    player = desk.signed_in("ada.abara")
    player.goto("/fairness/history/")
    player.locator("main a[href^='/fairness/history/'][href*='-']").first.click()
    player.get_by_role("link", name="Dispute this round").click()
    desk.send("Send the message", text="The ball stopped on <b>my</b> number.")
    expect(player.locator("main")).to_contain_text("You will have our decision by")
    desk.job("support", "Answer a player")
    desk.shows("Can I withdraw during my time-out?", picture="messages")
    desk.open("Ada Abara")
    desk.send("Send", text="We are replaying the round.")
    desk.shows("<b>my</b>", "Replay the round", "Not read yet", picture="conversation")
    on_a_phone(desk, "conversation")
    player.get_by_role("link", name="Contact us").click()
    player_sees(player, "New message", "contact")
    player.get_by_role("link", name="Disputed round").click()
    player_sees(player, "We are replaying the round.", "contact-dispute")
    desk.page.reload()
    desk.shows("Read on")


def write_first_from_a_case(desk):
    desk.job("compliance", "See who needs attention")
    desk.open("Nadia Quill")
    desk.open("Write to them")
    desk.open("Checking in")
    expect(desk.page.get_by_label("Message")).to_contain_text("Hello Nadia,")
    desk.shows("Change this template for everyone", picture="write")
    desk.send("Send")
    desk.shows("The case of Nadia Quill", "logged as a contact")


JOBS = [do_what_is_overdue, answer_a_dispute_that_a_player_raises, write_first_from_a_case]
