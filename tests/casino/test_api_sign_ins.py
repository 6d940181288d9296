"""The API's own look-up of a sign-in, against Django's."""

from datetime import timedelta

import pytest
from django.contrib import auth
from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from hypothesis import given
from hypothesis import settings as hypothesis
from hypothesis import strategies as st

from casino.api.sign_ins import SessionStore, user_of
from casino.models import Player
from tests.support.clients import cookies_for, refusal


def stored(name, value):
    def change(key):
        session = db.SessionStore(key)
        session[name] = value
        if value is None:
            del session[name]
        session.save()

    return change


def session_has(**columns):
    return lambda key: Session.objects.filter(pk=key).update(**columns)


def player_has(**columns):
    return lambda key: Player.objects.update(**columns)


MISHAPS = {
    "no proof": stored(auth.HASH_SESSION_KEY, None),
    "another proof": stored(auth.HASH_SESSION_KEY, "0" * 64),
    "no backend": stored(auth.BACKEND_SESSION_KEY, None),
    "another backend": stored(auth.BACKEND_SESSION_KEY, "django.contrib.auth.backends.BaseBackend"),
    "no player": stored(auth.SESSION_KEY, None),
    "an unknown player": stored(auth.SESSION_KEY, "999999"),
    "a new password": player_has(password="!"),
    "deactivated": player_has(is_active=False),
    "garbled": session_has(session_data="garbled"),
    "expired": session_has(expire_date=timezone.now() - timedelta(days=1)),
    "ended": lambda key: Session.objects.filter(pk=key).delete(),
}


def found_by(store, look_up, key, mishaps=()):
    """The user's fields, what is left of the session, and whether its row is."""
    with transaction.atomic():
        for name in sorted(mishaps, key=list(MISHAPS).index):
            MISHAPS[name](key)
        request = HttpRequest()
        request.session = store(key)
        user = look_up(request)
        fields = [getattr(user, each.attname, None) for each in Player._meta.concrete_fields]
        found = user.pk, repr(fields), dict(request.session), Session.objects.exists()
        transaction.set_rollback(True)
    return found


@pytest.mark.slow
def test_the_api_finds_whom_django_finds(player):
    key = cookies_for(player)["sessionid"]

    def check(mishaps):
        ours = found_by(SessionStore, user_of, key, mishaps)
        assert ours == found_by(db.SessionStore, auth.get_user, key, mishaps)
        assert ours[0] == (None if mishaps else player.pk)

    for alone in [(), *([name] for name in MISHAPS)]:
        check(alone)
    hypothesis(max_examples=15)(given(st.sets(st.sampled_from(list(MISHAPS))))(check))()


@pytest.mark.parametrize("key", ["", "short", "a" * 32, "a" * 5000, "' OR ''='' --", "åäö" * 5])
def test_a_cookie_that_names_no_session_signs_nobody_in(api, key):
    api.client.cookies["sessionid"] = key

    assert refusal(api.get("wallet/")) == (403, "not_signed_in")
