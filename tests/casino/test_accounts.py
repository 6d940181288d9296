import time
from datetime import UTC, date, datetime, timedelta
from functools import partial

import pytest
import time_machine
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.test import Client
from django.utils import timezone

from casino.accounts.owner import owner_link
from casino.models import Player
from tests.support.clients import Api, HttpApi, at_once, refusal
from tests.support.links import emailed_link
from tests.support.players import PASSWORD, make_player
from tests.support.signing_in import is_signed_in, sign_in

pytestmark = pytest.mark.django_db

SIGNUP = {
    "email": "Ada@Example.com",
    "password1": PASSWORD,
    "password2": PASSWORD,
    "first_name": "Ada",
    "last_name": "Łukasiewicz",
    "date_of_birth": "1990-04-23",
}


def sign_up(client, **changes):
    return client.post("/accounts/signup/", SIGNUP | changes)


def totp(secret):
    return format_hotp_value(hotp_value(secret, int(time.time()) // 30))


def test_signing_up_makes_a_signed_in_player_with_seeds(client):
    sign_up(client)

    player = Player.objects.get()
    assert (player.email, player.date_of_birth) == ("ada@example.com", date(1990, 4, 23))
    assert (str(player), player.password[:6]) == ("Ada Łukasiewicz", "argon2")
    assert client.get("/api/v1/seeds/").json()["nonce"] == 0


@pytest.mark.parametrize(
    ("today", "born", "may_play"),
    [
        ("2027-03-10", "2009-03-10", True),
        ("2027-03-10", "2009-03-11", False),
        ("2026-02-28", "2008-02-29", False),
        ("2026-03-01", "2008-02-29", True),
    ],
)
def test_a_player_is_18_from_their_birthday(client, today, born, may_play):
    with time_machine.travel(datetime.fromisoformat(today).replace(tzinfo=UTC)):
        sign_up(client, date_of_birth=born)
    assert Player.objects.exists() is may_play


@pytest.mark.parametrize(
    "wrong",
    [
        *({"date_of_birth": born} for born in ("", "01/02/1990", "2099-01-01", "0001-01-01")),
        {"first_name": "A\0"},
        {"first_name": " "},
        {"email": "TAKEN@example.com"},
        {"password1": "password", "password2": "password"},
    ],
    ids=ascii,
)
def test_a_bad_sign_up_names_the_field_and_keeps_the_rest(client, wrong):
    make_player(email="taken@example.com")

    page = sign_up(client, **wrong)

    assert next(iter(wrong)) in page.context["form"].errors
    assert Player.objects.count() == 1
    assert "Łukasiewicz" in page.text


def test_a_sign_up_sent_several_times_at_once_makes_one_account(server):
    sends = [partial(HttpApi(server).http.post, "/accounts/signup/", data=SIGNUP) for _ in range(4)]

    assert sorted(answer.status_code for answer in at_once(sends)) == [200, 200, 200, 302]
    assert Player.objects.get().seed_pairs.count() == 1


def test_an_address_signs_in_in_any_case(client, player):
    sign_in(client, player.email.upper(), "not the password")
    assert not is_signed_in(client)
    sign_in(client, player.email.upper())
    assert is_signed_in(client)


def test_a_password_is_reset_by_an_emailed_link(client, player):
    client.post("/accounts/password/reset/", {"email": player.email})
    form = client.get(emailed_link()).url
    client.post(form, {"password1": "another long phrase", "password2": "another long phrase"})

    sign_in(client, player.email, "another long phrase")

    assert is_signed_in(client)


def test_with_a_mail_server_deposits_wait_for_the_emailed_link(client, settings):
    settings.VERIFIED_EMAIL_REQUIRED = True
    sign_up(client)
    api = Api(Player.objects.get())
    assert refusal(api.post("wallet/deposits/", {"amount": 100})) == (422, "email_unverified")

    client.post(emailed_link())

    assert api.post("wallet/deposits/", {"amount": 100}).status_code == 201


def test_another_players_address_cannot_be_taken(client, player):
    client.force_login(player)
    other = make_player(verified=False)
    page = client.post("/accounts/email/", {"email": other.email.upper(), "action_add": ""})
    assert "email" in page.context["form"].errors


def test_totp_is_stored_encrypted_and_asked_for_at_the_next_sign_in(client):
    player = make_player(verified=False)
    sign_in(client, player.email)
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    secret = client.get("/accounts/2fa/totp/activate/").context["form"].secret
    client.post("/accounts/2fa/totp/activate/", {"code": totp(secret)})
    assert secret not in str(Authenticator.objects.get(type="totp").data)

    later = Client()
    with time_machine.travel(timezone.now() + timedelta(minutes=5)):
        step = sign_in(later, player.email).url
        assert not is_signed_in(later)
        later.post(step, {"code": totp(secret)})
        assert is_signed_in(later)


def test_a_sign_in_ends_after_30_idle_minutes_and_polls_are_not_activity(api):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        for _ in range(2):
            clock.shift(timedelta(minutes=29))
            assert is_signed_in(api.client)
        clock.shift(timedelta(minutes=29))
        assert api.get("notices/").status_code == 200
        clock.shift(timedelta(minutes=1))
        assert refusal(api.get("wallet/")) == (403, "not_signed_in")


def test_the_owners_link_works_once(client):
    link = owner_link()
    assert client.get("/accounts/owner/guess/").status_code == 404

    client.post(link, {"email": "Own@Example.com", "password1": PASSWORD, "password2": PASSWORD})

    assert client.get("/admin/").status_code == 200
    assert sign_in(Client(), "own@example.com").url == "/admin/"
    assert owner_link() is None
    Player.objects.update(is_superuser=False)
    assert Client().get(link).status_code == 404
