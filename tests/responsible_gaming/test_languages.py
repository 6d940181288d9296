"""Protection speaks the player's language, and keeps English for staff and programs."""

import io
import zipfile

import pytest
from django.utils import translation

from casino.models import OutboundEmail
from casino.outbox import body_of
from responsible_gaming import caps, play_sessions
from responsible_gaming.markers.sweep import look_at
from responsible_gaming.models import HelpLink, Marker
from tests.support.languages import offer
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff
from tests.support.protection import exclude, play_for, refused, set_limit, time_out


@pytest.fixture
def swede(settings, clock, db):
    offer(settings, "fr", "sv", "en")
    return make_player(funds=dollars(100), language="sv")


def test_what_staff_and_sweeps_cause_reaches_the_player_in_their_language(swede, clock):
    terms = {"kind": "loss", "period": "week", "cap": dollars(90)}
    caps.tighten_cap(actor=make_staff(), player=swede, **terms, reason="Care")
    play_for(swede, clock, 61)
    clock.wait(minutes=16)
    swede.play_sessions.update(check_told=True)
    play_sessions.wrap_up_ended_sessions()

    capped, summary = OutboundEmail.objects.order_by("pk")
    assert capped.subject.endswith("Dina gränser")
    assert "för din förlustgräns per vecka" in body_of(capped)
    assert "8 snurr på 1 timme och 1 minut" in body_of(summary)
    assert "för din förlustgräns per vecka" in text_of(client_for(swede).get("/protection/"))
    assert swede.notices.get(kind="limit_changed").message.startswith("We capped your weekly loss")


def test_what_a_players_request_writes_for_staff_and_programs_is_english(swede):
    set_limit(swede, "deposit", "day", dollars(100))
    with translation.override("sv"):
        refused(deposit, swede, dollars(1))
        time_out(swede)
        refused(deposit, swede, dollars(1))
        exclude(swede)
        refused(deposit, swede, dollars(1))
        download = client_for(swede).get("/protection/data/").getvalue()

    assert [each.message.split(".")[0] for each in swede.attempts.order_by("at")] == [
        "You have reached your daily deposit limit of $100",
        "You are on a time-out until 14 January 2027, 12:00 UTC",
        "You have excluded yourself from play",
    ]
    assert "$100.00" in Marker.objects.get(kind=Marker.Kind.UNPAID).figures
    assert b"Your time-out has begun" in zipfile.ZipFile(io.BytesIO(download)).read("notices.csv")


def test_a_marker_is_english_for_staff_and_swedish_for_the_player(swede):
    for _ in range(9):
        deposit(swede, dollars(5))
    with translation.override("fr"):
        look_at(swede)

    assert Marker.objects.get().figures == "10 deposits on 13 January."
    assert "10 insättningar den 13 januari." in text_of(client_for(swede).get("/"))


def test_the_first_help_links_are_translated_and_an_operators_own_are_not(swede):
    HelpLink.objects.create(name="Take a break", url="https://example.org/")

    text = text_of(client_for(swede).get("/responsible-gambling/"))

    assert "Sverige. Ring 020-81 91 00." in text
    assert "Frankrike. Ring 09 74 75 13 13." in text
    assert "Take a break" in text
