"""What every page has, and the pages that stand in when one fails."""

import pytest
from django.template.loader import render_to_string

from tests.support.pages import client_for, text_of, words
from tests.support.players import make_staff

pytestmark = pytest.mark.once

PUBLIC = ["/", "/roulette/french/rules/", "/accounts/password/reset/", "/no/such/page/"]
ENTRANCE = ["/accounts/login/", "/accounts/signup/", "/accounts/confirm-email/expired/"]
ACCOUNT = ["/accounts/", "/accounts/email/", "/accounts/password/change/", "/accounts/2fa/"]


def assert_takes_care(markup, *, play_money=True):
    assert "18+ Adults only. Gambling can be harmful" in words(markup)
    assert 'href="/responsible-gambling/"' in markup
    assert ("play money" in words(markup).lower().replace("-", " ")) == play_money


@pytest.mark.parametrize("cashier", ["play", "bank"])
@pytest.mark.slow
def test_every_page_warns_links_to_help_and_says_when_it_is_play_money(player, settings, cashier):
    settings.CASHIER = cashier
    for user, paths in [
        (None, PUBLIC + ENTRANCE),
        (player, [*PUBLIC, *ACCOUNT, "/wallet/", "/accounts/logout/"]),
        (make_staff(), [*PUBLIC, *ACCOUNT, "/wallet/"]),
    ]:
        client = client_for(user)
        for path in paths:
            assert_takes_care(client.get(path).text, play_money=cashier == "play")


@pytest.mark.parametrize("template", ["400.html", "429.html", "500.html", "casino/refusal.html"])
def test_an_error_page_needs_no_request_user_or_database(template):
    assert_takes_care(render_to_string(template))


def test_a_form_without_its_token_says_what_to_do(funded):
    page = client_for(funded, enforce_csrf_checks=True).post("/wallet/")

    assert page.status_code == 403
    assert "reload the page and try again" in text_of(page)


def test_a_request_for_another_host_gets_the_sites_own_page(client, db):
    page = client.get("/", headers={"Host": "not a host"})

    assert page.status_code == 400
    assert_takes_care(page.text)


def test_the_frame_names_a_player_and_their_balance_and_sends_staff_to_the_desk(funded):
    players, staffs = (client_for(user).get("/") for user in (funded, make_staff()))

    assert f'data-player="{funded.public_id}"' in players.text
    assert "Balance: $1,000.00" in text_of(players)
    assert 'href="/admin/"' not in players.text
    assert 'href="/admin/"' in staffs.text
    assert "data-player" not in staffs.text
