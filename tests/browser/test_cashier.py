"""A withdrawal from the player's wallet to the bank's file and back, and a deposit's QR code.

Set SCREENSHOTS to a folder to keep a picture of each page.
"""

import io
import os
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from casino.models import Site
from tests.support.browser import axe_violations
from tests.support.payouts import fund
from tests.support.players import PASSWORD, make_player, make_staff
from tests.support.statements import PAYER_IBAN, SITE_IBAN, camt, entry_for

PHONE = {"width": 390, "height": 844}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, *names):
    for name in names:
        page.get_by_role("link", name=name).last.click()


def shows(page, text, picture=None):
    expect(page.locator("body")).to_contain_text(text)
    if picture:
        page.wait_for_load_state()
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"cashier-{picture}.png"), full_page=True)


@pytest.fixture
def server(start_server, settings):
    """A bank site in euros."""
    settings.CASHIER, settings.CURRENCY = "bank", "EUR"
    Site.objects.update(cashier="bank", currency="EUR")
    return start_server("--no-jobs", FAIRWHEEL_CASHIER="bank", FAIRWHEEL_CURRENCY="EUR")


@pytest.mark.once
def test_the_player_compliance_and_finance_each_do_their_part(open_page):
    player = fund(make_player(first_name="Zoë", last_name="Berg"), 9000)
    wallet = open_page(player, viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    maker, approver, compliance = (
        open_page(make_staff(role)) for role in ("Finance", "Finance", "Compliance")
    )

    maker.goto("/admin/")
    follow(maker, "Pay the withdrawals", "Set the site’s account")
    maker.get_by_label("Account holder").fill("Fairwheel Ltd")
    maker.get_by_label("IBAN").fill(SITE_IBAN.lower())
    maker.get_by_label("Reason").fill("Our account")
    press(maker, "Set the site’s account")
    shows(maker, "is now ••••2051")

    compliance.goto("/admin/")
    follow(compliance, "turn the rules for holds on")
    compliance.get_by_label("Hold payouts automatically").check()
    compliance.get_by_label("Reason").fill("As recommended")
    shows(compliance, "We recommend", "rules")
    press(compliance, "Save the rules")
    shows(compliance, "Automatic holds are on")

    wallet.goto("/wallet/")
    wallet.get_by_label("Amount to deposit").fill("12.30")
    press(wallet, "Deposit")
    shows(wallet, SITE_IBAN, "deposit")
    reference = player.payments.get(status="pending").reference
    picture = Image.open(io.BytesIO(wallet.get_by_alt_text("QR code").screenshot()))
    code = zxingcpp.read_barcode(picture)
    assert (code.ec_level, code.text) == (
        "M",
        f"BCD\n002\n1\nSCT\n\nFairwheel Ltd\n{SITE_IBAN}\nEUR12.30\n\n\n{reference}",
    )
    for button, text in {"Copy the reference": reference, "Copy the account": SITE_IBAN}.items():
        press(wallet, button)
        expect(wallet.get_by_role("button", name=button, exact=True)).to_have_text("Copied")
        assert wallet.evaluate("navigator.clipboard.readText()") == text
    press(wallet, "Cancel this deposit")
    shows(wallet, "The deposit is cancelled.")

    wallet.get_by_label("Amount to withdraw").fill("90")
    press(wallet, "Withdraw")
    shows(wallet, "is being checked", "held")
    follow(wallet, "Give your payout account")
    wallet.get_by_label("IBAN").fill("de89 3704 0044 0532 0130 00")
    wallet.get_by_label("Your password").fill(PASSWORD)
    shows(wallet, "A withdrawal of €90.00 waits", "account")
    press(wallet, "Save the account")
    shows(wallet, "It is paid to the account ••••3000")
    withdrawal = player.payments.get(kind="withdrawal")

    compliance.goto("/admin/")
    follow(compliance, "Decide a held payout", withdrawal.reference)
    shows(compliance, "The money was hardly played", "hold")
    compliance.get_by_label("Reason").fill("She changed her mind")
    press(compliance, "Release the payout")
    shows(compliance, "is released")

    maker.reload()
    shows(maker, "Ready", "payouts")
    follow(maker, "Make a batch")
    shows(maker, "€90.00 to Zoë Berg", "make")
    press(maker, "Make a batch")
    shows(maker, "someone else in Finance has to approve it")
    approver.goto(maker.url)
    press(approver, "Approve the batch")
    shows(approver, "is approved", "batch")
    with approver.expect_download() as download:
        press(approver, "Download")
    file = download.value.path().read_text()
    assert all(each in file for each in (PAYER_IBAN, "Zoe Berg", withdrawal.reference))

    maker.goto("/admin/")
    follow(maker, "Import a statement")
    statement = {"name": "day.xml", "mimeType": "text/xml", "buffer": camt(entry_for(withdrawal))}
    maker.locator("[type=file]").set_input_files(statement)
    maker.locator("#content form button").click()
    shows(maker, withdrawal.reference)
    maker.locator("#content form[action$='confirm/'] button").click()
    maker.wait_for_load_state()
    wallet.reload()
    shows(wallet, "Latest withdrawals paid")
