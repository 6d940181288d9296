"""Compliance's jobs on limits and checks. `test_desk.py` does them on the demo's data."""

import csv
from pathlib import Path

from playwright.sync_api import expect


def on_a_phone(desk, picture):
    desk.page.set_viewport_size({"width": 390, "height": 844})
    desk.shows(picture=f"{picture}-phone")
    assert desk.page.evaluate("document.documentElement.scrollWidth") <= 390
    desk.page.set_viewport_size({"width": 1366, "height": 768})


def ask_the_register(desk):
    desk.job("compliance", "Review limits")
    desk.shows("Selma Draycott", "To contact", "Due again", picture="register")
    assert desk.page.evaluate("document.documentElement.scrollWidth") <= 1366
    desk.open("80% used or more")
    desk.send("Filter", kind="Deposit", period="Day")
    desk.shows("1 limit", "$45.00", "90%")
    on_a_phone(desk, "register")
    with desk.page.expect_download() as download:
        desk.open("Export CSV")
    lines = Path(download.value.path()).read_text("utf-8-sig").splitlines()
    assert [(row["amount"], row["used"]) for row in csv.DictReader(lines)] == [("50.00", "45.00")]


def review_down_the_list(desk):
    desk.job("compliance", "Review limits")
    desk.open("Pending increase")
    desk.open("Review the weekly deposit limit of Selma Draycott")
    desk.shows("They ask for $1,000.00", "Pushing at limits.", picture="review")
    on_a_phone(desk, "review")
    desk.job("compliance", "Review limits")
    desk.open("Review due")
    desk.send("Filter", kind="Time")
    desk.page.wait_for_url("**kind=time*")
    desk.open("Review the")
    desk.send("Save and next")
    desk.shows("Fine as it is.", "1 of ")
    desk.page.get_by_label("Set a cap").check()
    desk.send("Save", cap="40", note="Too close to it, too often.")
    desk.shows("Cap of 40 minutes.")


def cap_the_heaviest_depositors(desk):
    desk.job("compliance", "Review limits")
    desk.open("Players with no limit")
    expect(desk.page.locator("tbody tr").first).to_contain_text("Marcus Thorne")
    desk.open("Under 25")
    desk.page.get_by_label("Tick every row").check()
    desk.shows("Tilda Orrin", picture="no-limit")
    desk.send("Preview", cap="300")
    desk.shows("Nothing has changed yet.", "Tilda Orrin", picture="several")
    desk.page.fill("[name=note]", "Young, and with no limit.")
    desk.page.get_by_role("button", name="at $300.00").click()
    desk.shows("The players have been told.", "Nothing matches these filters.")


def cap_everyone(desk):
    desk.job("compliance", "Cap everyone")
    desk.shows("$150.00 → $250.00", "approved by Carmen Ardley", picture="site-caps")
    on_a_phone(desk, "site-caps")
    desk.open("Approve")
    desk.send("Approve")
    desk.shows("Approved, and in effect. Weekly loss cap for players under 25: $250.00")
    desk.page.get_by_label("Players under an age").check()
    desk.send("Preview", under_age="21", kind="Time", period="Day", amount="120")
    desk.shows("Today it binds", picture="site-cap-preview")
    desk.send("Set the cap", reason="The board’s decision.")
    desk.shows("Daily time cap for players under 21: 2 hours. It applies from now on.")


def check_a_player(desk):
    desk.job("compliance", "Check a player")
    desk.shows("Expired", "Overdue", "Void", picture="checks")
    on_a_phone(desk, "checks")
    desk.open("Record a check of Elin Winterbourne")
    desk.page.get_by_label("Passed", exact=True).check()
    desk.shows("stores no documents", picture="check")
    desk.send("Record a check", saw="Marriage certificate and passport.")
    desk.shows("Elin Winterbourne: passed.")
    expect(desk.page.locator("tbody")).not_to_contain_text("Winterbourne")
    desk.job("compliance", "See who needs attention")
    desk.open("Robin Pascoe")
    desk.shows("What must be paid back", "Under 18", picture="under-18")


JOBS = [
    ask_the_register,
    review_down_the_list,
    cap_the_heaviest_depositors,
    cap_everyone,
    check_a_player,
]
