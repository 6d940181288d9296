"""In `gb`, the offer of a deposit limit has to be answered before the wallet takes a deposit."""

import pytest

from responsible_gaming.models import DeclinedOffer
from tests.support.pages import client_for, text_of
from tests.support.players import make_staff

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
