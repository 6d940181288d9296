"""Publishing the terms and the privacy notice, and being asked to accept the terms."""

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from casino.idempotency import new_key
from casino.models import LegalText, Player
from fairness.shared.spins import open_spin
from responsible_gaming.records import own_data
from tests.support.brand import publish
from tests.support.clients import Api
from tests.support.languages import offer
from tests.support.pages import Form, client_for, text_of
from tests.support.players import make_player
from tests.support.protection import exclude
from tests.support.shared import slip_body
from tests.support.sites import sign_up_form
from wallet.ledger import wallet_of

TABLE, SIGN_UP = "/roulette/european/", "/accounts/signup/"


def pay(client, kind):
    return client.post("/wallet/", {"kind": kind, "amount": "20", "key": new_key()})


def accept(client, **fields):
    form = Form(client.get("/terms/accept/")).values | {"accept_terms": "on", **fields}
    return client.post(f"/terms/accept/?next={TABLE}", form)


def test_until_there_are_terms_sign_up_is_as_it_was(db):
    publish("privacy", en="We store your name.")

    assert "accept_terms" not in Client().get(SIGN_UP).text
    assert Client().post(SIGN_UP, sign_up_form("ada")).status_code == 302
    assert not Player.objects.get(is_staff=False).terms_due
    assert Client().get("/terms/").status_code == 404
    assert "We store your name." in Client().get("/privacy/").text


def test_a_preview_publishes_nothing_and_html_stays_text(desk):
    text = (
        "# Rules\r\n<script>alert(1)</script> **bold** [x](javascript:alert(1)) "
        "![y](https://example.com/y.png)\r\n\r\n| a |\r\n|--:|\r\n| 1 |"
    )
    preview = desk.post("/admin/terms/", {"text_en": text, "preview": "1"})
    assert not LegalText.objects.exists()
    desk.post("/admin/terms/", Form(preview).values)

    for page in (preview, Client().get("/terms/")):
        assert "&lt;script&gt;alert(1)&lt;/script&gt; <strong>bold</strong>" in page.text
        assert '<h2 id="on-rules">Rules</h2>' in page.text
        assert "<td>1</td>" in page.text
        assert 'href="javascript' not in page.text
        assert 'src="https' not in page.text


def test_a_text_that_is_empty_too_long_or_unchanged_is_refused(desk):
    publish(en="One\nTwo")
    refused = {" ": "at least one language", "a" * 50_001: "50,000", "One\r\nTwo": "the same as"}

    for text, reason in refused.items():
        assert reason in text_of(desk.post("/admin/terms/", {"text_en": text}))
    assert LegalText.objects.count() == 1


def test_each_version_is_kept_and_read_in_the_readers_language(db, settings):
    offer(settings, "en", "sv", "fr")
    publish(en="First")
    publish(en="Second", sv="Andra")

    def read(path, language):
        return Client().get(path, headers={"Accept-Language": language}).text

    assert 'lang="sv"><p>Andra' in read("/terms/", "sv")
    assert 'lang="en"><p>Second' in read("/terms/", "fr")
    assert 'href="/terms/1/"' in read("/terms/", "en")
    assert "<p>First" in read("/terms/1/", "en")
    assert "no longer applies" in read("/terms/1/", "en")
    assert Client().get(f"/terms/{10**30}/").status_code == 404


@pytest.mark.parametrize("cashier", ["play", "bank"])
def test_the_outline_says_what_this_site_stores(desk, settings, cashier):
    settings.CASHIER = cashier
    page = desk.get("/admin/privacy/?outline")
    form = Form(page).values

    assert "no legal advice" in text_of(page)
    assert ("account number" in form["text_en"]) == (cashier == "bank")
    assert "places to fill in" in text_of(desk.post("/admin/privacy/", form | {"preview": "1"}))
    terms = Form(desk.get("/admin/terms/?outline")).values["text_en"]
    assert ("play money" in terms) == (cashier == "play")


def test_sign_up_asks_for_the_terms_in_force_and_records_their_version(db):
    publish(en="First")
    client = Client()
    form = Form(client.get(SIGN_UP)).values | sign_up_form("ada")
    assert "Tick the box" in text_of(client.post(SIGN_UP, form))

    publish(en="Second")
    again = client.post(SIGN_UP, form | {"accept_terms": "on"})
    assert "changed while this page was open" in text_of(again)
    assert "accept_terms" not in Form(again).values

    client.post(SIGN_UP, Form(again).values | sign_up_form("ada") | {"accept_terms": "on"})
    player = Player.objects.get(is_staff=False)
    assert (player.acceptances.get().terms.version, player.terms_due) == (2, False)
    assert ",2,en" in "".join(dict(own_data(player))["terms.csv"])


def test_after_new_terms_the_pages_ask_before_a_deposit_or_a_spin(funded):
    client, before = client_for(funded), wallet_of(funded).balance
    table = Form(client.post(TABLE, {"press": "place red"})).values
    publish(en="First")

    assert pay(client, "deposit").url.startswith("/terms/accept/")
    assert client.post(TABLE, table | {"press": "spin"}).url.startswith("/terms/accept/")
    assert "Read and accept the new terms" in text_of(client.get(TABLE))
    assert wallet_of(funded).balance == before

    assert "changed while" in text_of(accept(client, terms_version="0"))
    assert "Tick the box" in text_of(accept(client, accept_terms=""))
    assert accept(client).url == TABLE
    pay(client, "deposit")
    client.post(TABLE, table | {"press": "spin"})
    assert (funded.payments.count(), funded.rounds.count()) == (2, 1)

    publish(en="Second")
    funded.save()  # a copy from before does not undo it
    assert pay(client, "deposit").url.startswith("/terms/accept/")


def test_withdrawals_limits_and_breaks_never_wait(funded, api):
    publish(en="First")
    api.client.defaults["HTTP_SITE_PAGE"] = "1"
    before = wallet_of(funded).balance

    pay(api.client, "withdrawal")
    assert wallet_of(funded).balance == before - 2000
    assert api.put("limits/deposit/day/", {"amount": 5000}).status_code == 200
    assert api.post("breaks/", {"kind": "time_out", "hours": 24}).status_code == 201


def test_a_page_that_calls_the_api_is_asked_and_a_program_is_not(funded, api):
    api.spin({"17": 100})
    with CaptureQueriesContext(connection) as before:
        api.spin({"17": 100})
    count = len(before)
    publish(en="First")
    page = Api(funded)
    page.client.defaults["HTTP_SITE_PAGE"] = "1"

    with CaptureQueriesContext(connection) as after:
        assert api.spin({"17": 100}).status_code == 201
    assert len(after) == count
    assert api.post("wallet/deposits/", {"amount": 2000}).status_code == 201
    assert page.spin({"17": 100}).json()["code"] == "terms_due"
    path, seed = reverse("api:shared-slip", args=["salon"]), open_spin("salon").server_seed_hash
    path = path.removeprefix("/api/v1/")
    assert page.put(path, slip_body({"17": 100}, seed)).json()["code"] == "terms_due"
    assert api.put(path, slip_body({"17": 100}, seed)).status_code == 200
    assert page.put(path, slip_body({}, seed, version=2)).status_code == 200


def test_a_player_who_was_made_without_the_form_is_asked_too(db):
    publish(en="First")

    assert make_player().terms_due


def test_me_lists_new_terms_last_and_accepting_them_invites_nobody_to_play(funded):
    exclude(funded)
    publish(en="First")
    api = Api(funded)

    bar, due = api.get("me/").json()["obstacles"]
    assert (due["code"], due["link"]) == ("terms_due", "/terms/accept/")

    accept(api.client)
    assert "You have accepted the terms." in text_of(api.client.get("/terms/"))
    assert api.get("me/").json()["obstacles"] == [bar]


def test_the_longest_text_fits_the_form_in_another_alphabet(desk):
    assert 'enctype="multipart/form-data"' in desk.get("/admin/terms/").text

    desk.post("/admin/terms/", {"text_en": "ω" * 50_000})

    assert LegalText.objects.get().texts == {"en": "ω" * 50_000}
