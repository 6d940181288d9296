"""A web worker that dies while it counts a sign-in leaves the count locked for some seconds."""

from contextlib import ExitStack, contextmanager

import pytest
from allauth.core.internal import ratelimit
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from django.core.cache import cache
from django.test import Client, RequestFactory

from casino.models import OutboundEmail, Player
from tests.support.clients import Api, refusal
from tests.support.links import emailed_link
from tests.support.players import PASSWORD, make_player
from tests.support.statements import PAYER_IBAN

pytestmark = [pytest.mark.slow, pytest.mark.once]

TWO_FAILURES = {"login_failed": "2/m/ip,2/300s/key"}


@pytest.fixture
def player(db, settings):
    settings.ACCOUNT_RATE_LIMITS = TWO_FAILURES
    return make_player()


@contextmanager
def abandoned(action, *, per, key=None):
    """Holds the lock by allauth's own means, so that the tests fail if those change."""
    count = {"app": "allauth.account", "action": action}
    [rate] = [rate for rate in ratelimit.get_rates(**count) if rate.per == per]
    name = ratelimit.get_cache_key(RequestFactory().post("/"), rate=rate, key=key, **count)
    with ratelimit.cache_lock(name) as is_held:
        assert is_held
        yield


def failures_of(player):
    return abandoned("login_failed", per="key", key=f"login:{player.email}")


def sign_in(player, password=PASSWORD, **origin):
    return Client(**origin).post("/accounts/login/", {"login": player.email, "password": password})


def test_the_right_password_is_busy_and_those_tries_count_against_nobody(player):
    with failures_of(player):
        assert [sign_in(player).status_code for _ in range(2)] == [503, 503]

    assert sign_in(player).status_code == 302
    guesses = [sign_in(player, "a guess") for _ in range(3)]
    assert ["Too many failed" in guess.text for guess in guesses] == [False, False, True]


def test_a_lock_left_while_the_password_is_checked_costs_its_owner_nothing(player, monkeypatch):
    check = Player.check_password

    with ExitStack() as locks, monkeypatch.context() as patch:

        def check_as_another_worker_dies(self, password):
            locks.enter_context(abandoned("login_failed", per="ip"))
            return check(self, password)

        patch.setattr(Player, "check_password", check_as_another_worker_dies)
        assert sign_in(player).status_code == 302

    guesses = [sign_in(player, "a guess", REMOTE_ADDR=f"203.0.113.{n}") for n in range(3)]
    assert ["Too many failed" in guess.text for guess in guesses] == [False, False, True]


@pytest.fixture(params=["authenticate", "reauthenticate"])
def send_code(request, player, client):
    """Sends one right recovery code, to finish a sign-in or to confirm one."""
    TOTP.activate(player, generate_totp_secret())
    code = RecoveryCodes.activate(player).get_unused_codes()[0]
    if request.param == "authenticate":
        client.post("/accounts/login/", {"login": player.email, "password": PASSWORD})
    else:
        client.force_login(player)
    return lambda: client.post(f"/accounts/2fa/{request.param}/", {"code": code}).status_code


def test_a_right_code_is_busy_and_those_tries_count_against_nobody(player, send_code):
    with abandoned("login_failed", per="key", key=f"mfa-auth-user-{player.pk}"):
        assert [send_code() for _ in range(2)] == [503, 503]

    assert send_code() == 302


def test_a_code_that_is_spent_as_a_lock_is_left_is_accepted(send_code, monkeypatch):
    spend = RecoveryCodes.validate_code

    with ExitStack() as locks:

        def spend_as_another_worker_dies(self, code):
            locks.enter_context(abandoned("login_failed", per="ip"))
            return spend(self, code)

        monkeypatch.setattr(RecoveryCodes, "validate_code", spend_as_another_worker_dies)
        assert send_code() == 302


def test_it_is_busy_with_redis_too(player, counting_in_redis):
    with abandoned("login", per="ip"):
        assert sign_in(player).status_code == 503

    assert sign_in(player).status_code == 302


def test_a_change_that_asks_for_the_password_is_busy(player, settings):
    settings.CASHIER = "bank"
    account = {"holder": "Pat", "iban": PAYER_IBAN, "password": PASSWORD}

    with failures_of(player):
        assert refusal(Api(player).put("wallet/payout-account/", account)) == (503, "busy")

    assert Api(player).put("wallet/payout-account/", account).status_code == 200


def test_a_reset_goes_through_and_its_owner_is_told(player, client):
    client.post("/accounts/password/reset/", {"email": player.email})
    assert OutboundEmail.objects.count() == 1
    link = emailed_link()
    phrase = dict.fromkeys(["password1", "password2"], "another long phrase")

    with failures_of(player):
        assert client.post(client.get(link).url, phrase).status_code == 302

    assert OutboundEmail.objects.filter(subject__endswith="Password Reset").count() == 1


def test_a_key_that_is_no_lock_is_simply_not_added_twice(db):
    assert [cache.add("a-used-code", "y") for _ in range(2)] == [True, False]
