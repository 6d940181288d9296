"""The site's main job, from a visitor's first page to a verified spin, with nothing but clicks."""

import hashlib
import hmac

import pytest
from playwright.sync_api import expect

from tests.support.browser import axe_violations
from tests.support.players import PASSWORD
from tests.support.table import TablePage

pytestmark = pytest.mark.once


def test_sign_up_deposit_bet_get_paid_rotate_and_verify(open_page):
    page = open_page()
    page.goto("/")
    page.get_by_role("navigation", name="Main").get_by_role("link", name="Sign up").click()
    for name, value in {
        "email": "ada@example.com",
        "first_name": "Ada",
        "last_name": "Byron",
        "date_of_birth": "1990-12-10",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }.items():
        page.fill(f"[name={name}]", value)
    page.press("[name=password2]", "Enter")

    page.get_by_role("navigation", name="Main").get_by_role("link", name="Wallet").click()
    page.fill("#deposit_amount", "100")
    page.press("#deposit_amount", "Enter")
    expect(page.get_by_text("$100.00 was added to your balance.")).to_be_visible()

    # One of these four wins on every number: $36 on zero, and $3 on any other.
    table = TablePage(page)
    table.place("0", "dozen-1", "dozen-2", "dozen-3")
    expect(table.info("bet")).to_have_text("$4.00")
    table.button("fairness").click()
    expect(page.locator("[data-site-chosen]")).to_be_hidden()
    expect(page.locator("[data-seed=nonce]")).to_have_text("0")
    table.press("Escape")
    table.spin()
    shown = int(table.info("number").inner_text())
    promised, client_seed, _ = page.locator("[data-seed]").all_text_contents()
    expect(table.info("win")).to_have_text("$36.00" if shown == 0 else "$3.00")
    expect(table.info("balance")).to_have_text("$132.00" if shown == 0 else "$99.00")

    page.goto("/fairness/history/")
    assert axe_violations(page) == []
    page.get_by_role("link", name="Still secret").click()
    expect(page.get_by_label("New client seed")).not_to_be_empty()
    page.get_by_role("button", name="Rotate and verify this round").click()
    expect(page.get_by_text("Verified in this browser.")).to_be_visible()
    assert axe_violations(page) == []

    revealed = page.inner_text("[data-server-seed]").encode()
    digest = hmac.new(revealed, f"{client_seed}:0:0".encode(), "sha256").digest()
    assert hashlib.sha256(revealed).hexdigest() == promised
    assert int.from_bytes(digest[:4], "big") * 37 // 2**32 == shown

    page.get_by_role("link", name="Verify this round").click()
    expect(page.get_by_text("Computed in this browser")).to_be_visible()
    expect(page.locator("[data-info=number]")).to_have_text(str(shown))
    expect(page.get_by_text("The server seed matches its hash")).to_be_visible()
    page.goto("/fairness/")
    expect(page.get_by_text("1 of 1 spin verified.")).to_be_visible()
