"""Stored text is kept as facts, and worded for whoever reads it."""

from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone, translation
from django.utils.translation import gettext, gettext_lazy

from casino import outbox
from casino.languages import formats
from casino.languages.sentences import from_facts, sentence
from casino.models import Notice, OutboundEmail
from casino.notices import notify
from tests.support.clients import Api
from tests.support.languages import offer
from tests.support.players import make_player

MARCH = datetime(2031, 3, 5, 14, 7, 9, tzinfo=UTC)


@sentence
def dated(*, at, **others):
    return f"{gettext('Language')}: {formats.day(at)}"


def tell(player, message, subject=""):
    return notify(
        player=player,
        kind="test",
        key=1,
        message=message,
        email_subject=subject,
        now=timezone.now(),
    )


@pytest.fixture(autouse=True)
def _three_languages(settings):
    offer(settings, "sv", "fr", "en")


def test_a_notice_stores_no_text_and_follows_its_players_language(db):
    player = make_player(language="sv")
    tell(player, dated(at=MARCH))
    api = Api(player)

    assert Notice.objects.values_list("message", flat=True).get() == ""
    assert api.get("notices/").json()["results"][0]["message"] == "Språk: 5 mars 2031"
    api.client.post("/language/", {"language": "fr"})
    assert api.get("notices/").json()["results"][0]["message"] == "Langue: 5 mars 2031"
    assert Notice.objects.get().message == "Language: 5 March 2031"


def test_mail_is_in_the_players_language_whoever_causes_it(db):
    with translation.override("fr"):
        tell(make_player(language="sv"), dated(at=MARCH), gettext_lazy("Language"))

    email = OutboundEmail.objects.get()
    assert email.subject.endswith("] Språk")
    assert outbox.body_of(email).startswith("Språk: 5 mars 2031\n")


def test_plain_text_is_kept_and_shown_as_it_was_written(db):
    tell(make_player(language="sv"), "Language")

    with translation.override("sv"):
        assert Notice.objects.get().message == "Language"


def test_saving_a_notice_again_keeps_its_facts_and_new_text_replaces_them(db):
    notice = tell(make_player(), dated(at=MARCH))
    notice.refresh_from_db()
    notice.save()
    assert Notice.objects.values_list("facts", "message").get() == (dated(at=MARCH).facts, "")

    notice.message = "Corrected."
    notice.save()
    assert Notice.objects.get().message == "Corrected."


def test_every_kind_of_value_comes_back_as_it_was_given():
    seen = []

    @sentence
    def echo(**values):
        seen.append(values)
        return ""

    values = {
        "plain": [1, 2.5, "text", None, True],
        "times": [MARCH, date(2031, 3, 5), timedelta(days=2, microseconds=1)],
        "object": {"time": "not one"},
        "inner": dated(at=MARCH),
    }
    from_facts(echo(**values).facts)

    assert seen == [values, values]
    with pytest.raises(TypeError, match="cannot keep a set"):
        echo(value={1})


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["5 March 2031, 14:07 UTC", "5 Mar 2031, 14:07:09", "1,234.5", "2.70%"]),
        ("sv", ["5 mars 2031, 14:07 UTC", "5 mars 2031, 14:07:09", "1\xa0234,5", "2,70\xa0%"]),
        ("fr", ["5 mars 2031, 14:07 UTC", "5 mars 2031, 14:07:09", "1\u202f234,5", "2,70\xa0%"]),
    ],
)
def test_dates_and_numbers_are_written_in_the_readers_way(language, expected):
    with translation.override(language):
        assert [
            formats.moment(MARCH),
            formats.short_moment(MARCH, seconds=True),
            formats.number(1234.5, 1),
            formats.percent(0.027, 2),
        ] == expected
