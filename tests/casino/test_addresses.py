"""An account belongs to its owner, whatever happens to its address."""

import re
from importlib import import_module
from pathlib import Path

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.apps import apps
from django.test import Client
from django.urls import reverse

from casino import outbox
from casino.accounts.owner import owner_link
from casino.models import OutboundEmail, Player
from responsible_gaming.closing import close_account
from tests.casino.test_accounts import sign_up, totp
from tests.support.pages import client_for, text_of
from tests.support.players import PASSWORD, make_player, make_staff
from tests.support.signing_in import is_signed_in, sign_in, signs_in

pytestmark = pytest.mark.django_db

OLD, NEW = "old@example.com", "new@example.com"


def mail_to(address):
    sent = OutboundEmail.objects.order_by("id")
    return [outbox.body_of(each) for each in sent if each.recipients == [address]]


def link_to(address):
    return re.search(r"/accounts/\S+", mail_to(address)[-1])[0]


def change(client, email):
    step = client.post("/accounts/email/", {"email": email, "action_add": ""}).url
    if step != "/accounts/email/":
        client.post(step, {"password": PASSWORD})


def migration(app, name):
    (file,) = Path(apps.get_app_config(app).path).glob(f"migrations/*_{name}.py")
    return import_module(f"{app}.migrations.{file.stem}")


def address_of(account):
    return Player.objects.get(pk=account.pk).email


@pytest.mark.slow
def test_a_typing_mistake_at_sign_up_is_corrected_for_one_player_after_another():
    for name in ("ada", "bea"):
        client, typo, right = Client(), f"{name}@exmaple.com", f"{name}@example.com"
        sign_up(client, email=typo)
        first_link = link_to(typo)

        change(client, right)

        assert Player.objects.get(email=right).mailboxes.filter(address=right).exists()
        assert (signs_in(right), signs_in(typo)) == (True, False)
        assert right in mail_to(typo)[-1]
        assert client.post(first_link).status_code == 404
        client.post(link_to(right))
        assert EmailAddress.objects.get(user__email=right).verified


@pytest.mark.once
def test_an_owner_corrects_their_address_too(client):
    client.post(owner_link(), {"email": OLD, "password1": PASSWORD, "password2": PASSWORD})
    change(client, NEW)
    assert Player.objects.get().email == NEW


@pytest.mark.slow
def test_an_unconfirmed_replacement_neither_resets_nor_signs_in_nor_blocks_a_sign_up():
    player = make_player(email=OLD)
    change(client_for(player), NEW)
    link, stranger = link_to(NEW), Client()

    stranger.post("/accounts/password/reset/", {"email": NEW})
    assert len(mail_to(NEW)) == 1
    assert (signs_in(OLD), signs_in(NEW)) == (True, False)

    sign_up(stranger, email=NEW)
    assert is_signed_in(stranger)
    assert Client().post(link).status_code == 404
    stranger.post(link_to(NEW))
    assert EmailAddress.objects.get(email=NEW, verified=True).user != player
    assert address_of(player) == OLD


@pytest.mark.once
@pytest.mark.slow
def test_a_replacement_takes_over_once_confirmed_unless_another_account_has_it_by_then():
    first, second = make_player(email=OLD), make_player()
    change(client_for(first), NEW)
    change(client_for(second), "staff@example.com")
    make_staff(email="staff@example.com")

    client_for(first).post(link_to(NEW))
    refused = client_for(second).post(link_to("staff@example.com"), follow=True)

    assert (signs_in(OLD), signs_in(NEW)) == (False, True)
    assert "Another account has this address" in text_of(refused)
    assert address_of(second) == second.email


@pytest.mark.once
def test_the_sign_up_address_resets_the_password_unconfirmed(client):
    make_player(email=OLD, verified=False)
    client.post("/accounts/password/reset/", {"email": OLD.upper()})
    assert "/password/reset/key/" in link_to(OLD)


@pytest.mark.once
def test_a_change_of_address_asks_for_the_password_and_tells_the_old_address_at_once():
    client = client_for(make_player(email=OLD))

    step = client.post("/accounts/email/", {"email": NEW, "action_add": ""}).url
    client.post(step, {"password": "not the password"})
    assert not OutboundEmail.objects.exists()
    assert not EmailAddress.objects.filter(email=NEW).exists()

    client.post(step, {"password": PASSWORD})
    assert f"from {OLD} to {NEW}" in mail_to(OLD)[0]


@pytest.mark.once
def test_the_second_factor_is_turned_off_by_password_or_app_and_never_by_mail(player):
    secret = generate_totp_secret()
    TOTP.activate(player, secret)
    client, off = client_for(player), "/accounts/2fa/totp/deactivate/"

    assert client.post(off).url.startswith("/accounts/reauthenticate/")
    by_mail = client.post(reverse("account_request_reauthentication_code"), {"email": player.email})
    assert by_mail.status_code == 403
    assert Authenticator.objects.exists()

    client.post("/accounts/2fa/reauthenticate/", {"code": totp(secret)})
    client.post(off)
    assert not Authenticator.objects.exists()


@pytest.mark.once
def test_mail_has_the_sites_address_and_name_whichever_host_was_asked(settings):
    settings.SITE_URL = "http://casino.example:8080"
    client = Client(HTTP_HOST="localhost")
    sign_up(client, email=OLD)
    client.post("/accounts/password/reset/", {"email": OLD})
    change(client, NEW)

    confirm, reset, changed = mail_to(OLD)
    for body in (confirm, reset, changed, *mail_to(NEW)):
        assert body.startswith("Hello from Fairwheel!")
        assert "localhost" not in body
    assert all("http://casino.example:8080/accounts/" in body for body in (confirm, reset))


@pytest.mark.once
def test_send_the_link_again_always_says_what_it_did(settings):
    settings.ACCOUNT_RATE_LIMITS = {}
    client = client_for(make_player(email=OLD, verified=False))

    def again(email):
        asked = {"email": email, "action_send": ""}
        return text_of(client.post("/accounts/email/", asked, follow=True))

    assert f"Confirmation email sent to {OLD}" in again(OLD)
    assert "less than 3 minutes ago" in again(OLD)
    assert "no longer waits" in again(NEW)
    assert "has no mail server" in again(OLD)
    assert len(mail_to(OLD)) == 1


@pytest.mark.once
def test_a_closed_account_is_told_so_at_sign_in_and_in_place_of_a_reset(client):
    close_account(player=make_player(email=OLD))

    assert "closed" not in text_of(sign_in(client, OLD, "not the password"))
    assert "You closed this account on" in text_of(client.get(sign_in(client, OLD).url))
    client.post("/accounts/password/reset/", {"email": OLD})
    assert "You closed this account on" in mail_to(OLD)[-1]
    assert "/reset/key/" not in mail_to(OLD)[-1]

    make_staff(email=NEW, is_active=False)
    assert "staff account has been switched off" in text_of(client.get(sign_in(client, NEW).url))


@pytest.mark.once
def test_a_person_with_one_name_signs_up(client):
    sign_up(client, first_name="Sukarno", last_name=" ")
    assert Player.objects.get().get_full_name() == "Sukarno"


@pytest.mark.parametrize("is_taken", [False, True])
def test_the_migration_mends_a_blank_account(is_taken):
    blank, other = make_player(verified=False), make_player(email=NEW if is_taken else OLD)
    Player.objects.filter(pk=blank.pk).update(email="")
    EmailAddress.objects.filter(user=blank).update(email=NEW, primary=False)
    EmailAddress.objects.get_or_create(user=other, email=NEW)

    migration("casino", "mend_blank_addresses").mend(apps, None)
    migration("responsible_gaming", "mailboxes_of_mended_accounts").add_mailboxes(apps, None)

    assert address_of(blank) == (f"{blank.public_id}@unknown.invalid" if is_taken else NEW)
    row = EmailAddress.objects.get(email=NEW)
    assert (row.user, row.primary) == (other if is_taken else blank, True)
    assert signs_in(NEW)
    assert row.user.mailboxes.filter(address=NEW).exists()
