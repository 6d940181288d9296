"""From a visitor's first chips to a verified spin, with nothing in the way."""

import pytest

from fairness.models import Round
from tests.conftest import require
from tests.support import firefox
from tests.support.players import PASSWORD
from tests.support.table import DESKTOP, covered_by_notices

pytestmark = [pytest.mark.once, pytest.mark.browser]

PHONE = {"width": 390, "height": 650}
SPOTS = ["0", "dozen-1", "dozen-2", "dozen-3"]
_SHOWS = """([selector, text]) => [...document.querySelectorAll(selector)]
  .some((element) => element.checkVisibility() && element.textContent.includes(text))"""


@pytest.fixture
def page(request, screen, server, tmp_path):
    if request.param == "chromium":
        touch = screen == PHONE
        yield request.getfixturevalue("open_page")(
            viewport=screen, has_touch=touch, is_mobile=touch
        )
        return
    with firefox.running(require("Firefox"), tmp_path, server.url) as page:
        page.set_viewport_size(screen)
        yield page
    assert page.problems == []


@pytest.mark.parametrize(
    ("page", "screen"),
    [
        pytest.param("chromium", DESKTOP, id="chromium-laptop", marks=pytest.mark.soak),
        pytest.param("chromium", PHONE, id="chromium-phone"),
        pytest.param("firefox", DESKTOP, id="firefox-laptop"),
        pytest.param("firefox", PHONE, id="firefox-phone", marks=pytest.mark.soak),
    ],
    indirect=["page"],
)
def test_sign_up_from_a_table_deposit_spin_and_verify(page, screen):
    choose = page.tap if screen == PHONE else page.click

    def see(selector, text=""):
        page.wait_for_function(_SHOWS, arg=[selector, text])

    def see_the_chips_and_nothing_over_them():
        see("[data-table][data-phase]:not([data-busy])")
        see("[data-info=bet]", "$4.00")
        assert covered_by_notices(page) == []

    page.goto("/roulette/european/")
    see("[data-table][data-phase]")
    for spot in SPOTS:
        choose(f'[data-spot="{spot}"]')
    choose("[data-action=spin]")
    choose("[data-window=sign-in] a[href*=signup]")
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

    see(".table-main .messages")
    see_the_chips_and_nothing_over_them()
    choose("#notice a")
    page.fill("#deposit_amount", "100")
    page.press("#deposit_amount", "Enter")
    see("[data-info=balance]", "$100.00")
    see_the_chips_and_nothing_over_them()

    choose("[data-action=spin]")
    see(".last-numbers li")
    round = Round.objects.get()
    assert [bet["spot"] for bet in round.bets] == SPOTS
    # One of the four wins on every number: $36 on zero, and $3 on any other.
    see("[data-info=balance]", "$99.00" if round.number else "$132.00")

    if screen == PHONE:
        choose("[data-action=menu]")
    choose("[data-action=fairness]")
    choose("[data-action=rotate]")
    see("[data-window=fairness]", "1 of 1 spin verified.")
