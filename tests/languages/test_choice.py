"""Who gets which language."""

import re

import pytest
from django.test import Client
from django.utils import translation

from casino.environment import WrongSetting
from casino.languages import catalogues
from casino.models import Player
from tests.support.clients import Api
from tests.support.languages import offer
from tests.support.players import PASSWORD, make_player, make_staff
from tests.support.sites import sign_up_form

pytestmark = [pytest.mark.django_db, pytest.mark.once]


@pytest.fixture(autouse=True)
def _three_languages(settings):
    offer(settings, "sv", "fr", "en")


def browser_in(accepted):
    return Client(headers={"Accept-Language": accepted})


def language(client, path="/"):
    return re.search(r'<html lang="([\w-]+)"', client.get(path).text)[1]


@pytest.mark.parametrize(
    ("accepted", "expected"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.5", "fr"),
        ("de,en-GB;q=0.8", "en"),
        ("sv;q=0.2,fr;q=0.9", "fr"),
        ("fr;q=0,de", "sv"),
        ("de", "sv"),
        ("", "sv"),
        ("\x01;;=", "sv"),
    ],
)
def test_a_visitor_gets_the_browsers_language_or_else_the_default(accepted, expected):
    assert language(browser_in(accepted)) == expected
    assert translation.get_language() == "en"


def test_a_site_without_the_setting_stays_in_english_and_has_no_switch(settings, monkeypatch):
    monkeypatch.delenv("FAIRWHEEL_LANGUAGES", raising=False)
    settings.LANGUAGES = catalogues.offered_by("FAIRWHEEL_LANGUAGES")

    assert language(browser_in("sv")) == "en"
    assert "/language/" not in browser_in("sv").get("/").text


def test_the_setting_is_read_as_people_type_it_and_an_unknown_code_is_named(monkeypatch):
    monkeypatch.setenv("FAIRWHEEL_LANGUAGES", " SV, fr ,sv,")
    assert catalogues.offered_by("FAIRWHEEL_LANGUAGES") == [("sv", "Svenska"), ("fr", "Français")]

    monkeypatch.setenv("FAIRWHEEL_LANGUAGES", "sv,se")
    with pytest.raises(WrongSetting, match=r"^FAIRWHEEL_LANGUAGES: 'se' "):
        catalogues.offered_by("FAIRWHEEL_LANGUAGES")


def test_the_switch_overrides_the_browser_and_comes_back_to_the_page():
    client = browser_in("fr")

    answer = client.post("/language/?next=/verify/", {"language": "en"})

    assert (answer.url, language(client)) == ("/verify/", "en")


def test_the_switch_takes_no_other_language_and_leads_to_no_other_site():
    client = browser_in("fr")

    assert client.post("/language/", {"language": "de"}).status_code == 400
    assert client.post("/language/?next=//example.com/", {"language": "sv"}).url == "/"


def test_an_account_starts_in_its_sign_ups_language_and_keeps_a_switch_on_every_device():
    first, second = browser_in("fr"), browser_in("en")
    first.post("/accounts/signup/", sign_up_form("pat"))
    second.post("/accounts/login/", {"login": "pat@example.com", "password": PASSWORD})
    assert language(second) == language(second, "/nowhere/") == "fr"

    first.post("/language/", {"language": "sv"})

    assert language(second) == Player.objects.get().language == "sv"


def test_a_switch_on_another_accounts_page_leaves_this_accounts_language():
    player, other = make_player(language="fr"), make_player()

    def after_a_switch_on_the_page_of(owner):
        Api(player).client.post("/language/", {"language": "sv", "account": owner.public_id})
        return Player.objects.get(pk=player.pk).language

    assert after_a_switch_on_the_page_of(other) == "fr"
    assert after_a_switch_on_the_page_of(player) == "sv"


def test_a_page_after_the_sign_in_has_ended_is_still_in_the_accounts_language():
    client = browser_in("en")
    client.post(
        "/accounts/login/", {"login": make_player(language="fr").email, "password": PASSWORD}
    )

    del client.cookies["sessionid"]

    assert language(client) == "fr"


def test_an_account_from_before_languages_takes_that_of_its_next_sign_in():
    player = make_player()
    Player.objects.update(language="")

    browser_in("fr").post("/accounts/login/", {"login": player.email, "password": PASSWORD})

    assert Player.objects.get().language == "fr"


def test_an_account_whose_language_was_withdrawn_gets_the_browsers(settings):
    client = browser_in("en")
    client.force_login(make_player(language="fr"))
    offer(settings, "sv", "en")

    assert language(client) == "en"


def test_the_desk_is_in_english_even_on_a_site_without_it(settings):
    offer(settings, "sv")
    client = browser_in("sv")
    client.force_login(make_staff("Compliance"))

    assert (language(client, "/admin/"), language(client)) == ("en", "sv")


def test_an_invalid_body_is_refused_in_each_callers_language_whoever_came_first():
    def refusal(language):
        player = make_player()
        Player.objects.filter(pk=player.pk).update(language=language)
        return Api(player).post("wallet/deposits/", {"amount": 10**13}).json()["message"]

    assert "less than or equal to" in refusal("en")
    assert "inférieure ou égale à" in refusal("fr")
    assert "mindre än eller lika med" in refusal("sv")
