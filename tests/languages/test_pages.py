"""Pages, refusals and mail in the real languages."""

import pytest
from django.urls import reverse

from casino import outbox
from casino.models import OutboundEmail
from roulette.models import Table
from tests.support.clients import Api
from tests.support.languages import offer
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, make_player, spin
from wallet import pending

pytestmark = [pytest.mark.django_db, pytest.mark.once]


@pytest.fixture(autouse=True)
def _a_swedish_site(settings):
    offer(settings, "sv", "fr", "en")
    settings.CURRENCY = "SEK"


def test_a_first_tables_name_is_translated_and_an_operators_is_shown_as_typed():
    Table.objects.filter(slug="low-stakes").update(name="French")
    Table.objects.filter(slug="french").update(name="Wallet")

    lobby = text_of(client_for().get("/"))

    assert all(f"Spela {name} " in lobby for name in ("Europeisk", "French", "Wallet"))
    assert "Fransk" not in lobby


def test_the_history_and_a_round_name_their_table_as_the_lobby_does():
    Table.objects.filter(slug="french").update(name="Chez Åsa")
    player = make_player(funds=1000, language="sv")
    first, renamed = (spin(player, {"red": 100}, table) for table in ("european", "french"))
    client = client_for(player)

    history = text_of(client.get("/fairness/history/"))
    pages = [client.get(reverse("fairness:round", args=[each.id])) for each in (first, renamed)]

    assert [history.count(name) for name in ("Europeisk", "Chez Åsa", "Fransk")] == [2, 2, 0]
    assert "Bord: Europeisk" in text_of(pages[0])
    assert "Bord: Chez Åsa" in text_of(pages[1])


def test_a_refusal_is_in_the_players_language_and_its_facts_are_not():
    answer = Api(make_player(language="fr")).spin({"17-20": 10_001}).json()

    assert answer == {
        "code": "above_spot_maximum",
        "message": "Le maximum sur cheval 17-20 est de 100,00\xa0SEK.",
        "spot": "17-20",
        "limit": 10_000,
    }


def test_a_payment_that_staff_end_is_mailed_in_swedish_and_read_by_them_in_english(settings):
    settings.CASHIER = "bank"
    player = make_player(language="sv")

    pending.reject_deposit(deposit(player, 1234_50))

    email = OutboundEmail.objects.get()
    assert email.subject.endswith("] Din insättning")
    assert outbox.body_of(email).startswith("Din insättning på 1\xa0234,50\xa0kr (FW")
    assert player.notices.get().message.startswith("Your deposit of SEK1,234.50 (FW")


def test_the_statements_file_is_the_same_in_every_language():
    player = make_player(funds=1234_50)
    client, files = client_for(player), set()

    for language in ("sv", "fr", "en"):
        client.post("/language/", {"language": language})
        files.add(client.get("/wallet/statement.csv").getvalue())

    [file] = files
    assert b",deposit,cashier,player,1234.50," in file
