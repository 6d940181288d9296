"""The desk's jobs on the demo's data, each from the front page, as the role that owns it.

Set SCREENSHOTS to a folder to keep a picture of each.
"""

import os
import re
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from tests.browser import limit_jobs, message_jobs
from tests.support.browser import axe_violations, watch_console
from tests.support.server import Server
from tests.support.sites import complaint, query, succeed


class Desk:
    def __init__(self, browser, url, sign_ins):
        self.browser, self.url, self.pages, self.consoles = browser, url, {}, []
        self.passwords = dict(re.findall(r"(\S+)@example.com +(\S+)", sign_ins))

    def signed_in(self, who):
        if who not in self.pages:
            context = self.browser.new_context(
                base_url=self.url, viewport={"width": 1366, "height": 768}
            )
            self.consoles.append(watch_console(context))
            page = self.pages[who] = context.new_page()
            page.goto("/accounts/login/")
            page.fill("[name=login]", f"{who}@example.com")
            page.fill("[name=password]", self.passwords[who])
            page.keyboard.press("Enter")
            page.wait_for_url(lambda url: "login" not in url)
        self.page = self.pages[who]
        return self.page

    def job(self, who, title):
        page = self.signed_in(who)
        page.goto("/admin/")
        page.get_by_role("list", name="Jobs").get_by_role("link", name=title).click()

    def find(self, who, term):
        page = self.signed_in(who)
        page.goto("/admin/")
        page.get_by_label("Find a player").fill(term)
        page.keyboard.press("Enter")
        page.wait_for_url(lambda url: not url.endswith("/admin/"))

    def open(self, name):
        self.page.locator("#content").get_by_role("link", name=name).first.click()
        self.page.wait_for_load_state()

    def send(self, button, **fields):
        pressed = self.page.get_by_role("button", name=button, exact=True)
        form = self.page.locator("form", has=pressed)
        for name, value in fields.items():
            field = form.locator(f"[name={name}]")
            is_list = field.evaluate("field => field.tagName") == "SELECT"
            field.select_option(label=value) if is_list else field.fill(value)
        pressed.click()

    def shows(self, *texts, picture=None):
        for text in texts:
            expect(self.page.locator("#content-start")).to_contain_text(text)
        if picture:
            self.page.wait_for_load_state()
            assert axe_violations(self.page) == []
            if folder := os.environ.get("SCREENSHOTS"):
                self.page.screenshot(path=Path(folder, f"{picture}.png"), full_page=True)


def see_who_needs_attention(desk):
    desk.job("compliance", "See who needs attention")
    desk.shows("Night play.", "Long play.", "Pushing at limits.", picture="01-cases")
    desk.page.locator("#changelist-filter").get_by_role("link", name="Chasing").click()
    expect(desk.page.locator("#result_list")).not_to_contain_text("Nadia Quill")
    desk.open("Tilda Orrin")
    desk.send("Assign", assignee="Colm Brannock")
    desk.shows("assigned to Colm Brannock", picture="01-case")
    desk.send("Close the case", outcome="Player contacted", note="Called her.")
    desk.shows("The case of Tilda Orrin is closed.")


def understand_one_player(desk):
    desk.find("support", "marcus thorne")
    desk.open("Add a note")
    desk.send("Add a note", text="Asked about limits.")
    desk.shows("Chasing.", "Deposit of $150.00", "spins in", "Asked about limits.", picture="02")


def decide_an_increase(desk):
    desk.job("compliance", "Decide an increase")
    desk.shows("$250.00 → $1,000.00", "Pushing at limits.", picture="03")
    desk.open("Decline")
    desk.send("Decline the increase", reason="You have been refused several deposits.")
    desk.shows("Selma Draycott has been told")


def step_in(desk):
    desk.job("compliance", "Step in")
    desk.page.fill("#searchbar", "Thorne")
    desk.page.keyboard.press("Enter")
    desk.open("Marcus Thorne")
    desk.open("Set a cap")
    desk.shows("A first or lower cap applies at once", picture="04")
    desk.send("Set a cap", kind="Deposit", period="Week", cap="$50", reason="Chasing.")
    desk.shows("Week: deposit", "$50.00")
    desk.open("Suspend")
    desk.send("Suspend", reason="Until we have spoken.")
    desk.shows("Marcus Thorne is suspended.")


def record_an_exclusion(desk):
    desk.find("support", "piet.aldering@example.com")
    desk.open("Record an exclusion")
    desk.send("Record an exclusion", months="12 months", reason="By phone; gave his birth date.")
    desk.shows("Self-exclusion until at least", picture="05")


def decide_a_return(desk):
    desk.job("compliance", "Decide a return")
    desk.open("Walter Penhale")
    desk.shows("Chasing.", picture="06")
    desk.send("Let them return", reason="Spoke at length.")
    desk.shows("The exclusion will end in 24 hours.")


def decide_identity_matches(desk):
    desk.job("compliance", "Decide an identity match")
    desk.open("Aneke Strand")
    desk.shows("anneke.strand+new@example.com", "anneke.strand@example.com", picture="07")
    desk.send("Keep the hold", reason="The same mailbox.")
    desk.shows("stays held")
    desk.job("compliance", "Decide an identity match")
    desk.open("Karen Holt")
    desk.send("Propose to clear", reason="Twins: saw both passports.")
    desk.shows("once a colleague approves")


def log_a_contact_and_see_if_one_helped(desk):
    desk.find("compliance", "Nadia")
    desk.open("Log a contact")
    desk.send("Log a contact", channel="Chat", summary="She works nights.")
    desk.open("Did it help?")
    desk.shows("too early to compare")
    desk.job("compliance", "Follow up a contact")
    desk.page.locator("tr", has_text="Joaquín").get_by_role("link").first.click()
    sessions = desk.page.locator("tr", has_text="Sessions").locator("td")
    expect(sessions).to_have_text(["5", re.compile("[01]")])
    desk.shows("agreed to a cap", picture="08")


def approve_a_proposal(desk):
    desk.job("compliance2", "Approve a proposal")
    desk.open("Clear the match with Maren Holt")
    desk.shows("saw both passports", picture="09")
    desk.send("Approve")
    desk.shows("Approved, and in effect")


def answer_a_dispute(desk):
    desk.job("support", "Answer a dispute")
    desk.page.fill("#searchbar", "Selma")
    desk.page.keyboard.press("Enter")
    desk.page.wait_for_url("**q=Selma*")
    link = desk.page.locator("#result_list tbody a").first.get_attribute("href")
    desk.find("support", link.split("/")[-2])
    desk.shows("Rechecked just now, and sound.", "Week: deposit", "$250.00", picture="10")


def reconcile_every_day(desk):
    desk.job("finance", "Reconcile a day")
    desk.shows("The books add up to the cent.", "Expected return", picture="11")
    today = datetime.now(UTC).date()
    days = (f"/admin/reconciliation/?day={today - timedelta(days=n)}" for n in range(2, 91))
    pages = [desk.page.request.get(day).text() for day in days]
    assert all("The books add up to the cent." in page for page in pages)
    assert any(re.search(r"On tables at the end</dt><dd>\$[1-9]", page) for page in pages)


def answer_a_regulator(desk):
    desk.job("compliance", "Answer a regulator")
    desk.send("Show")
    desk.shows("No deposit or spin passed a limit or break.", "Self-exclusions", picture="12")
    desk.open("Self-exclusions of 1 year")
    desk.shows("Anneke Strand", "Self-exclusion until at least", picture="12-rows")
    desk.open("The site’s totals")
    desk.send("Find", q="anneke.strand@")
    desk.open("Export evidence")
    with desk.page.expect_download() as download:
        desk.send("Download the ZIP file", reason="Their letter of last week.")
    assert "self_exclusion" in zipfile.ZipFile(download.value.path()).read("breaks.csv").decode()


def erase_an_account(desk):
    desk.find("compliance", "Maren Holt")
    desk.open("Propose erasure")
    desk.shows("The retention period lasts until", picture="erasure-not-yet")
    desk.find("compliance", "Osric")
    desk.open("Propose erasure")
    desk.send("Propose erasure", reason="Osric asked by e-mail.")
    desk.job("compliance2", "Approve a proposal")
    desk.open("Erase the personal details")
    desk.send("Approve")
    desk.open("Erased account")
    desk.shows("Personal details erased on", "[erased] wrote from [erased]", picture="erasure")
    expect(desk.page.locator("body")).not_to_contain_text("Osric")


JOBS = [
    see_who_needs_attention,
    understand_one_player,
    *message_jobs.JOBS,
    *limit_jobs.JOBS,
    decide_an_increase,
    step_in,
    record_an_exclusion,
    decide_a_return,
    decide_identity_matches,
    log_a_contact_and_see_if_one_helped,
    approve_a_proposal,
    answer_a_dispute,
    reconcile_every_day,
    answer_a_regulator,
    erase_an_account,
]


@pytest.mark.once
@pytest.mark.timeout(900)  # it fills the demo first
def test_every_job_on_the_demo(browser, new_site):
    sign_ins = succeed("demo", **new_site)
    assert "has accounts" in complaint("demo", **new_site)
    assert query(new_site, "SELECT COUNT(*) FROM fairness_void") == [(1,)]
    for states, count in {
        "kind FROM responsible_gaming_limit": 4,
        "event FROM responsible_gaming_limitchange WHERE event IN ('lowered', 'declined')": 2,
        "result FROM responsible_gaming_check": 4,
        "decision FROM backoffice_limitreview": 3,
        "assignee_id FROM responsible_gaming_case WHERE assignee_id IS NOT NULL": 1,
    }.items():
        assert len(query(new_site, f"SELECT DISTINCT {states}")) == count, states

    with Server("--no-jobs", **new_site) as server:
        for language in ("sv", "fr"):
            lobby = httpx.get(server.url, headers={"Accept-Language": language}, trust_env=False)
            assert f'<html lang="{language}"' in lobby.text
        desk = Desk(browser, server.url, sign_ins)
        for job in JOBS:
            job(desk)
        expect(desk.signed_in("ada.abara").get_by_role("link", name="Wallet")).to_be_visible()
        for page in desk.pages.values():
            page.context.close()

    assert [problem for console in desk.consoles for problem in console] == []
    assert "Checked 69 players" in succeed("audit", **new_site)
