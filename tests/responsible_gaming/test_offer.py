"""In `gb`, the offer of a deposit limit has to be answered before the wallet takes a deposit."""

import pytest

from casino.idempotency import new_key
from responsible_gaming.models import DeclinedOffer
from tests.support.pages import client_for, text_of
from tests.support.players import make_staff
from tests.support.protection import time_out

DEPOSIT_FORM = 'name="kind" value="deposit"'
DECLINE = "/protection/offer/decline/"


@pytest.fixture
def gb(settings):
    settings.JURISDICTION = "gb"


def test_declining_is_recorded_once_and_opens_the_deposit_form(gb, player):
    client = client_for(player)
    before = client.get("/wallet/")
    assert DEPOSIT_FORM not in before.text
    assert before.text.index("Set limits") < before.text.index("I choose not to set")
    client.get(DECLINE)
    assert not DeclinedOffer.objects.exists()

    client.post(DECLINE)
    after = client.post(f"{DECLINE}?next=/wallet/", follow=True)

    assert DEPOSIT_FORM in after.text
    assert "Set limits" not in after.text
    assert DeclinedOffer.objects.get().player == player
    file = client_for(make_staff("Support")).get(f"/admin/casino/player/{player.pk}/")
    assert "Declined to set a deposit limit" in text_of(file)


def test_setting_a_limit_answers_it_too(gb, player):
    client = client_for(player)
    client.post("/protection/limits/deposit/", {"week": "50"})
    client.post(DECLINE)

    assert DEPOSIT_FORM in client.get("/wallet/").text
    assert not DeclinedOffer.objects.exists()


def send_deposit_form(client):
    return client.post("/wallet/", {"kind": "deposit", "amount": "5", "key": new_key()})


@pytest.mark.parametrize("answer", [DECLINE, "/protection/limits/deposit/"])
def test_the_form_takes_no_deposit_until_the_offer_is_answered(gb, player, answer):
    client = client_for(player)

    assert 'role="alert">First set a deposit limit above' in send_deposit_form(client).text
    assert not player.payments.exists()

    client.post(answer, {"week": "50"})
    send_deposit_form(client)
    assert player.payments.get().amount == 500


def test_during_a_break_the_form_gives_the_break_as_its_reason(gb, player):
    time_out(player)

    assert "First set a deposit limit" not in send_deposit_form(client_for(player)).text
    assert player.attempts.get().code == "timed_out"


def test_the_api_does_not_ask(gb, player):
    body, key = {"amount": 500}, {"Idempotency-Key": "a-key-of-enough-length"}

    answer = client_for(player).post(
        "/api/v1/wallet/deposits/", body, "application/json", headers=key
    )

    assert answer.status_code == 201


def test_elsewhere_the_offer_can_be_passed_by(player):
    page = client_for(player).get("/wallet/").text

    assert DEPOSIT_FORM in page
    assert DECLINE not in page
    assert send_deposit_form(client_for(player)).status_code == 302
