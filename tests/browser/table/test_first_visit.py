"""From a visitor's first chips to a verified spin, with nothing in the way."""

import pytest
from playwright.sync_api import expect

from tests.support.players import PASSWORD
from tests.support.table import DESKTOP, TablePage, covered_by_notices

pytestmark = pytest.mark.once

PHONE = {"width": 390, "height": 650}


@pytest.mark.parametrize(
    ("engine", "options"),
    [
        ("browser", {"viewport": PHONE, "has_touch": True, "is_mobile": True}),
        ("firefox", {"viewport": DESKTOP}),
        ("firefox", {"viewport": PHONE}),
    ],
    ids=["chromium phone", "firefox laptop", "firefox phone"],
)
def test_sign_up_from_a_table_deposit_spin_and_verify(request, open_page, engine, options):
    page = open_page(browser=request.getfixturevalue(engine), **options)
    table = TablePage(page)
    # One of these four wins on every number: $36 on zero, and $3 on any other.
    chips = dict.fromkeys(["0", "dozen-1", "dozen-2", "dozen-3"], 100)
    table.place(*chips)
    table.button("spin").click()
    table.window("sign-in").get_by_role("link", name="Sign up").click()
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

    expect(page.locator(".table-main .messages")).to_be_visible()
    assert (table.stakes(), covered_by_notices(page)) == (chips, [])
    table.notice.get_by_role("link", name="Go to the cashier").click()
    page.fill("#deposit_amount", "100")
    page.press("#deposit_amount", "Enter")
    expect(table.info("balance")).to_have_text("$100.00")
    assert (table.stakes(), covered_by_notices(page)) == (chips, [])

    table.hold_the_wheel()
    table.button("spin").click()
    table.wait_for_the_wheel()
    table.let_the_ball_land()
    zero = table.info("number").text_content() == "0"
    expect(table.info("balance")).to_have_text("$132.00" if zero else "$99.00")

    if options["viewport"] == PHONE:
        table.button("menu").click()
    table.button("fairness").click()
    table.button("rotate").click()
    expect(table.window("fairness")).to_contain_text("1 of 1 spin verified.")
