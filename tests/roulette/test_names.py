"""The names of spots and calls, and the table's objections, in each language."""

import pytest
from django.utils import translation

from roulette.names import call_name, spot_name
from roulette.rules.spots import SPOTS
from tests.support.languages import offer

pytestmark = pytest.mark.once


def test_the_english_names_are_those_of_the_rules():
    assert [spot_name(spot) for spot in SPOTS.values()] == [spot.label for spot in SPOTS.values()]


def test_french_has_its_own_roulette_words(settings):
    offer(settings, "en", "fr")

    with translation.override("fr"):
        spots = [spot_name(SPOTS[id]) for id in ("17", "17-20", "1-2-4-5", "dozen-2", "low")]
        calls = [call_name(id) for id in ("finale-4-7", "red-splits", "neighbours-17-2")]

    assert spots == ["plein 17", "cheval 17-20", "carré 1-2-4-5", "douzaine 2", "manque"]
    assert calls == ["Finale 4/7", "Chevaux rouges", "Voisins du 17"]


@pytest.mark.django_db
def test_a_refused_chip_is_explained_in_the_visitors_language(client, settings):
    offer(settings, "sv", "en")

    answer = client.post("/roulette/european/slip/", {"edit": "lay dozens-1-2:200"})

    assert 'data-warning="Det här bordet erbjuder inte dussin 1-2."' in answer.text
