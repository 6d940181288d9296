import html
import re
from datetime import UTC, datetime

import pytest
import time_machine

from fairness import seeds
from fairness.draw import commitment
from tests.support.clients import Api
from tests.support.players import dollars, make_player, rig, rotate, spin

ZEROS = "0" * 64
HASH = "60e05bd1b195af2f94112fa7197a5c88289058840ce7c6df9693756bc6250f55"
MARKUP = """<b id="x">'a':1&amp;"""


def text_of(response):
    assert response.status_code == 200
    return response.content.decode()


def findings(client, **query):
    page = text_of(client.get("/fairness/verify/", {"client_seed": "a", "nonce": 0} | query))
    return set(re.findall(r'data-finding="(\w+)">', page))


def test_the_form_rotates_and_the_page_shows_the_revealed_seed(api, funded):
    old = seeds.active_pair(funded)
    form = {"client_seed": f" {MARKUP} ", "next_server_seed_hash": old.next_server_seed_hash}

    page = text_of(api.client.post("/fairness/", form, follow=True))

    revealed = re.search(r'data-revealed="server_seed">(\w+)<', page)[1]
    assert commitment(revealed) == old.server_seed_hash
    assert seeds.active_pair(funded).client_seed == MARKUP
    assert html.escape(MARKUP) in page
    assert MARKUP not in page


@pytest.mark.parametrize(
    ("wrong", "reason"),
    [
        ({"client_seed": "é"}, "printable ASCII"),
        ({"client_seed": "x" * 65}, "1 to 64"),
        ({"client_seed": "a\0"}, "Null characters"),
        ({"next_server_seed_hash": HASH}, "have changed"),
        ({"round": "nonsense"}, "out of date"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_refused_rotation_says_why_and_keeps_what_was_typed(api, funded, wrong, reason):
    pair = seeds.active_pair(funded)
    form = {"client_seed": "mine", "next_server_seed_hash": pair.next_server_seed_hash} | wrong

    page = text_of(api.client.post("/fairness/", form))

    assert reason in page
    assert f'value="{form["client_seed"]}"' in page
    assert f'name="next_server_seed_hash" value="{pair.next_server_seed_hash}"' in page
    assert seeds.active_pair(funded) == pair


def test_history_filters_by_table_day_result_and_number(db):
    with time_machine.travel(datetime(2026, 3, 1, 23, 59, tzinfo=UTC)) as clock:
        player = make_player(funds=dollars(100))
        rig(player, 0, 17)
        won = spin(player, {0: 100})
        clock.move_to(datetime(2026, 3, 2, 0, 1, tzinfo=UTC))
        lost = spin(player, {"red": 100}, "french")
    client = Api(player).client

    def listed(**filters):
        page = text_of(client.get("/fairness/history/", filters))
        return re.findall(r'/fairness/history/([\w-]+)/"><time', page)

    assert listed() == [str(lost.id), str(won.id)]
    for filters in (
        {"table": "european"},
        {"end": "2026-03-01"},
        {"result": "ahead"},
        {"number": 0},
    ):
        assert listed(**filters) == [str(won.id)]
    for filters in ({"table": "french"}, {"start": "2026-03-02"}, {"result": "behind"}):
        assert listed(**filters) == [str(lost.id)]
    assert listed(result="void") == listed(result="even") == listed(table="partage") == []


@pytest.mark.parametrize(
    "query", ["table=%00", "start=soon", "number=37", "result=x", "end=0001-01-01"]
)
def test_a_filter_that_cannot_be_read_is_pointed_out(api, query):
    assert "errorlist" in text_of(api.client.get(f"/fairness/history/?{query}"))


def test_history_pages_in_a_fixed_number_of_queries(api, funded, django_assert_max_num_queries):
    first, *_ = [spin(funded, {"red": 100}) for _ in range(26)]

    with django_assert_max_num_queries(13):
        page = text_of(api.client.get("/fairness/history/"))

    older = html.unescape(re.search(r'rel="next" href="([^"]+)"', page)[1])
    assert str(first.id) not in page
    assert str(first.id) in text_of(api.client.get(f"/fairness/history/{older}"))


def test_a_round_offers_the_rotation_and_then_verifies_in_one_click(api, funded):
    round = spin(funded, {17: 100})
    url = f"/fairness/history/{round.id}/"
    page = text_of(api.client.get(url))
    assert "Still secret" in page
    assert html.escape(round.receipt.payload) in page

    form = dict(
        re.findall(r'type="hidden" name="(round|next_server_seed_hash)" value="(.+?)"', page)
    )
    answer = api.client.post("/fairness/", form | {"client_seed": "mine"}, follow=True)
    assert answer.redirect_chain == [(url, 302)]

    link = re.search(r'href="([^"#]+)#workings">Verify this round', text_of(answer))[1]
    shown = re.findall(r'data-finding="(\w+)">', text_of(api.client.get(html.unescape(link))))
    assert shown == ["hash_matches", "number_matches"]


def test_the_pages_are_the_players_own(client, funded):
    round = spin(funded, {17: 100})
    rotate(funded)

    for url in ("/fairness/", "/fairness/history/", f"/fairness/history/{round.id}/"):
        assert client.get(url).url.startswith("/accounts/login/")
    stranger = Api(make_player()).client
    assert stranger.get(f"/fairness/history/{round.id}/").status_code == 404
    assert str(round.id) not in text_of(stranger.get("/fairness/history/"))


@pytest.mark.once
@pytest.mark.django_db
class TestVerifyingWithoutJavaScript:
    def test_each_step_is_shown(self, client):
        query = {"server_seed": f" {ZEROS}\t", "client_seed": "a ", "nonce": 0, "count": 3}
        page = text_of(client.get("/fairness/verify/", query))

        assert HASH in page
        assert '"message">a:0:0<' in page
        assert '"float">0.43497' in page
        assert re.search(r'data-info="number"[^>]*>16<', page)
        assert re.findall(r'"row" data-figure="nonce">(\d+)', page.split("<template")[0]) == [
            "0",
            "1",
            "2",
        ]

    @pytest.mark.parametrize(
        "wrong",
        [
            {"nonce": -1},
            {"nonce": 2**53},
            {"count": 1001},
            {"server_seed": "\0"},
            {"client_seed": " "},
        ],
        ids=ascii,
    )
    def test_bad_input_is_pointed_out(self, client, wrong):
        query = {"server_seed": ZEROS, "client_seed": "a", "nonce": 0} | wrong
        assert "errorlist" in text_of(client.get("/fairness/verify/", query))

    def test_a_mistake_is_explained(self, client):
        shown = findings(client, server_seed=HASH, server_seed_hash=HASH.upper())
        assert shown == {"hash_differs", "hash_as_seed"}
