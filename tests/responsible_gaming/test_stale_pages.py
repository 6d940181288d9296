"""Stopping from a page that is out of date, and words that stay true."""

import re

import pytest

from responsible_gaming import breaks, reality_checks
from tests.support.pages import client_for, text_of
from tests.support.players import PASSWORD, deposit, dollars, make_player, make_staff, withdraw
from tests.support.protection import confirm, exclude, let_return, lose, set_limit, time_out, win

pytestmark = pytest.mark.usefixtures("clock", "db")

BREAKS = {
    "time-out": {"hours": "48"},
    "self-exclusion": {"months": "indefinite", "understood": "on"},
}


def fields_of(page, action):
    """The hidden fields of the last form on the page that is sent to this action."""
    form = re.findall(rf'<form[^>]*action="/protection/{action}/.*?</form>', page.text, re.S)[-1]
    return dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))


def send(client, action, fields=None):
    return client.post(f"/protection/{action}/", fields, follow=True)


def sign_in(client, page, player):
    details = {"login": player.email, "password": PASSWORD}
    return client.post(page.redirect_chain[-1][0], details, follow=True)


def toast_of(player):
    return text_of(client_for(player).get("/protection/reminders/"))


@pytest.mark.parametrize("action", BREAKS)
@pytest.mark.slow
def test_a_break_after_the_sign_in_has_ended_is_offered_again(player, clock, action):
    client = client_for(player)
    fields = fields_of(client.get("/protection/"), action) | BREAKS[action]
    clock.wait(minutes=31)

    page = send(client, action, fields)
    assert "no break has begun" in text_of(page)
    offer = sign_in(client, page, player)
    assert not player.breaks.exists()
    assert BREAKS[action].items() <= fields_of(offer, action).items()
    send(client, action, fields_of(offer, action))

    assert player.breaks.count() == 1
    assert client.get(offer.redirect_chain[-1][0]).url == "/protection/"


def test_a_break_is_neither_begun_for_another_account_nor_offered_to_it(player):
    other = make_player()
    fields = fields_of(client_for(player).get("/"), "time-out")
    client = client_for(other)

    page = send(client, "time-out", fields)

    assert "no break has begun for either" in text_of(page)
    assert (player.breaks.count(), other.breaks.count()) == (0, 0)
    page = client.post("/accounts/logout/", {"next": page.context["address"]}, follow=True)
    assert "You are now signed in as" in text_of(sign_in(client, page, player))


def test_no_other_form_acts_for_another_account(player):
    fields = fields_of(client_for(player).get("/protection/"), "limits/loss") | {"day": "5"}
    other = make_player()
    client = client_for(other)

    assert "Nothing was changed" in text_of(send(client, "limits/loss", fields))
    assert not other.limits.exists()
    assert client.get("/protection/reminders/", {"account": player.public_id}).status_code == 204


def test_without_scripts_a_stale_token_begins_nothing_and_offers_the_break(player):
    fields = fields_of(client_for(player).get("/"), "time-out")
    client = client_for(player, enforce_csrf_checks=True)

    page = send(client, "time-out", fields)
    assert (page.status_code, player.breaks.count()) == (403, 0)
    assert "No break has begun" in text_of(page)

    send(client, "time-out", fields_of(page, "time-out"))
    assert player.breaks.count() == 1


def test_staying_excluded_after_the_end_says_that_it_has_ended(player, clock):
    exclude(player)
    clock.wait(days=182)
    let_return(player)
    clock.wait(hours=25)

    text = text_of(send(client_for(player), "return/cancel"))

    assert "has already ended" in text
    assert "stays in place" not in text
    assert "will end on" not in toast_of(player)


def test_keeping_a_limit_that_was_raised_meanwhile_says_what_it_is(player, clock):
    set_limit(player, "loss", "day", dollars(50))
    set_limit(player, "loss", "day", dollars(80))
    assert "limit stays $50.00" in text_of(send(client_for(player), "limits/loss/day/cancel"))
    set_limit(player, "loss", "day", dollars(80))
    clock.wait(hours=25)
    confirm(player, "loss", "day")

    text = text_of(send(client_for(player), "limits/loss/day/cancel"))

    assert "no longer waiting. Your daily loss limit is now $80.00." in text


def test_an_old_page_does_not_confirm_a_later_request(player, clock):
    set_limit(player, "loss", "day", dollars(50))
    set_limit(player, "loss", "day", dollars(80))
    fields = fields_of(client_for(player).get("/protection/"), "limits/loss/day/remove")
    set_limit(player, "loss", "day", dollars(900))
    clock.wait(hours=25)

    send(client_for(player), "limits/loss/day/confirm", fields)

    assert player.limits.get().amount == dollars(50)


def test_an_excluded_player_is_promised_no_end_and_no_money_that_has_gone(funded):
    time_out(funded)
    exclude(funded)
    assert "your balance was $1,000.00" in toast_of(funded)

    withdraw(funded, dollars(1000))
    assert toast_of(funded) == ""

    time_out(funded)
    assert "Your self-exclusion goes on" in toast_of(funded)


def test_a_time_out_promises_no_end_to_a_suspension(player):
    breaks.suspend(actor=make_staff(), player=player, reason="Checks")
    time_out(player)

    assert "your suspension does not end then" in toast_of(player)


def test_a_time_limit_longer_than_its_period_is_explained_and_can_be_reopened(player):
    client = client_for(player)

    assert "A day has only 24 hours" in text_of(send(client, "limits/time", {"day": "5000"}))
    assert not player.limits.exists()
    assert not list(client.get("/protection/limits/time/", follow=True).context["messages"])
    assert set_limit(player, "time", "day", 5000).remaining == 5000


def test_a_checks_time_played_never_goes_down(funded, clock):
    clock.wait(seconds=1)
    for pause in (0, 10, 7):
        clock.wait(minutes=pause)
        lose(funded, dollars(1))
    shown = []
    for pause in (14, 60):
        clock.wait(minutes=pause, seconds=1)
        shown += re.findall(r"Time played (\d+) minutes", toast_of(funded))

    reality_checks.acknowledge(player=funded)

    assert (shown, funded.reality_checks.get().minutes_played) == (["31", "32"], 32)


def test_a_winner_has_used_none_of_a_loss_limit(funded):
    set_limit(funded, "loss", "day", dollars(50))
    win(funded, dollars(3))

    text = text_of(client_for(funded).get("/protection/"))

    assert "You are $3.00 ahead, so nothing is used and $53.00 is left." in text


def test_closing_warns_of_a_pending_deposit(player, settings):
    settings.CASHIER = "bank"
    reference = deposit(player, dollars(40)).reference

    text = text_of(client_for(player).get("/protection/close/"))

    assert f"$40.00 ({reference}) is still pending, and closing cancels it" in text
