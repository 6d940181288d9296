"""The lobby, rules, wallet and account pages in Chromium."""

import re
import time

import pytest
from allauth.mfa.totp.internal import auth as totp
from playwright.sync_api import expect

from tests.support.browser import axe_violations
from tests.support.players import PASSWORD, balance, deposit, dollars, rig, spin, withdraw

pytestmark = pytest.mark.once

NARROWEST = {"width": 320, "height": 640}


def assert_usable(page):
    """No WCAG violation, and no sideways scrolling on the narrowest phone."""
    page.set_viewport_size(NARROWEST)

    assert (page.url, axe_violations(page)) == (page.url, [])
    assert (page.url, page.evaluate("document.documentElement.scrollWidth")) == (page.url, 320)


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("main").get_by_role("button", name=name, exact=True).click()


def test_the_public_pages_are_usable(open_page):
    page = open_page()
    for path in (
        "/",
        "/roulette/french/rules/",
        "/accounts/login/",
        "/accounts/password/reset/",
        "/responsible-gambling/",
        "/no/such/page/",
    ):
        page.goto(path)

        assert_usable(page)


def test_a_refused_sign_up_is_usable_and_keeps_what_was_typed(open_page):
    page = open_page()
    page.goto("/accounts/signup/")
    typed = {"First name": "Zoë", "Last name": "O’Hara", "Date of birth": "2020-01-31"}
    for label, value in {**typed, "Email": "zoe@example.com"}.items():
        page.get_by_label(label).fill(value)
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)

    press(page, "Sign up")

    expect(page.get_by_label("Date of birth")).to_have_accessible_description(re.compile("to play"))
    assert {label: page.get_by_label(label).input_value() for label in typed} == typed
    assert_usable(page)


def test_the_wallet_works_without_javascript(open_page, funded):
    page = open_page(funded, java_script_enabled=False)
    page.goto("/wallet/")

    page.get_by_label("Amount to deposit").fill("25,50")
    press(page, "Deposit")
    expect(page.locator("[data-info=balance]")).to_have_text("$1,025.50")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download CSV").click()
    assert ",25.50,25.50,1025.50," in download.value.path().read_text()
    page.get_by_role("link", name="your whole balance").click()
    expect(page.get_by_label("Amount to withdraw")).to_have_value("1025.50")
    press(page, "Withdraw")

    assert balance(funded) == 0


def test_a_busy_wallet_with_a_refusal_on_it_is_usable(open_page, funded, settings):
    rig(funded, 17, 0)
    spin(funded, {17: dollars(100)})
    spin(funded, {"red": dollars(10)}, "french")
    settings.CASHIER = "bank"
    deposit(funded, dollars(10_000))
    withdraw(funded, dollars(25))
    page = open_page(funded)
    page.goto("/wallet/")

    page.get_by_label("Amount to deposit").fill("1.000")
    press(page, "Deposit")

    expect(page.get_by_text("could mean two things")).to_be_in_viewport()
    assert_usable(page)


def test_two_factor_is_set_up_from_the_account_page(open_page, player):
    page = open_page(player)
    page.goto("/accounts/")
    assert_usable(page)
    page.get_by_role("link", name="Two-factor authentication").click()
    page.get_by_role("link", name="Activate").click()
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Confirm")
    assert_usable(page)

    secret = page.get_by_label("Authenticator secret").input_value()
    code = totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))
    page.get_by_label("Authenticator code").fill(code)
    press(page, "Activate")

    assert len(page.get_by_label("Unused codes").input_value().split()) == 10
    assert_usable(page)


def test_scripts_write_money_as_the_pages_do_and_reach_the_api(open_page, funded):
    page = open_page(funded)
    page.goto("/accounts/")

    written, refused = page.evaluate("""async () => {
      const money = await import("/static/casino/money.js");
      const { api, newKey } = await import("/static/casino/api.js");
      const withdraw = (amount) =>
        api("POST", "wallet/withdrawals/", {body: {amount}, key: newKey()});
      const { balance } = await withdraw(50);
      const refusal = await withdraw(balance + 1).catch((error) => error);
      return [
        [money.formatMoney(balance), money.formatMoney(-123450), money.formatMoneyShort(500),
         money.formatMoneyShort(50), money.formatMoneySigned(500), money.formatMoneySigned(0)],
        [refusal.status, refusal.code, refusal.details.balance],
      ];
    }""")

    assert written == ["$999.50", "−$1,234.50", "$5", "$0.50", "+$5.00", "$0.00"]
    assert refused == [422, "insufficient_funds", 999_50]
