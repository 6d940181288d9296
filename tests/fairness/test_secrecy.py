"""Looks everywhere for a server seed that is not revealed yet.

The places come from the URL conf, the admin's registry and the links on the pages, so that a page
added later is searched too.
"""

import base64
import html
import io
import itertools
import re
import zipfile
from urllib.parse import parse_qs, urljoin, urlsplit

import pytest
from django.contrib import admin
from django.db import connection
from django.test import Client
from django.urls import Resolver404, URLResolver, get_resolver, resolve, reverse
from django.utils.regex_helper import normalize

from casino.keys import decrypt
from fairness import receipts, seeds
from tests.fairness.histories import play_honestly
from tests.support.clients import HttpApi
from tests.support.desk import routes as admin_routes
from tests.support.players import make_staff

_LINK = re.compile(r'(?:href|action|hx-get)="([^"#]+)')


def secrets_of(player):
    pair = seeds.active_pair(player)
    return [seeds.secret_of(pair), decrypt(pair.sealed_next_server_seed, purpose="seeds")]


def places_holding(seed, places):
    raw = bytes.fromhex(seed)
    spellings = [seed[:32].encode(), seed[32:].encode(), seed.upper().encode(), raw]
    spellings += [base64.b64encode(each)[:40] for each in (raw, seed.encode())]
    return {name for name, content in places if any(each in content for each in spellings)}


def routes(resolver, prefix="/"):
    for each in resolver.url_patterns:
        pattern = prefix + each.pattern.regex.pattern.removeprefix("^")
        yield from routes(each, pattern) if isinstance(each, URLResolver) else [pattern]


def urls_of_the_conf(values):
    """Every route, with each of the values that it takes for its parameters."""
    for pattern in routes(get_resolver()):
        template, names = normalize(pattern)[0]
        for chosen in itertools.product(values, repeat=len(names)):
            url = template % dict(zip(names, chosen, strict=True))
            if re.fullmatch(pattern, url):
                yield url


def urls_of_the_admin():
    for model in admin.site._registry:
        name = f"{model._meta.app_label}_{model._meta.model_name}"
        yield reverse(f"admin:{name}_changelist")
        screens = [
            url for url, takes in admin_routes().items() if url.startswith(f"{name}_") and takes
        ]
        for record in {model._default_manager.first(), model._default_manager.last()} - {None}:
            yield from (reverse(f"admin:{screen}", args=[record.pk]) for screen in screens)


def kind_of(url):
    """Links that differ only in their values lead to the same kind of page."""
    parts = urlsplit(url)
    try:
        return resolve(parts.path).route, frozenset(parse_qs(parts.query))
    except Resolver404:
        return None


def unpacked(answer):
    content = repr(answer.headers).encode() + answer.content
    if answer.content.startswith(b"PK"):
        with zipfile.ZipFile(io.BytesIO(answer.content)) as archive:
            content += b"".join(map(archive.read, archive.namelist()))
    return content


def crawl(api, urls):
    """Each URL's answer, and that of one link of every other kind found on the way."""
    queue = list(dict.fromkeys(urls))
    kinds = {None}
    while queue:
        answer = api.http.get(url := queue.pop(0))
        assert answer.status_code < 500, url
        yield url, unpacked(answer)
        if answer.is_success:
            kinds.add(kind_of(url))
        for link in (urljoin(url, html.unescape(each)) for each in _LINK.findall(answer.text)):
            if re.match("/(?!/|static/)", link) and kind_of(link) not in kinds:
                kinds.add(kind_of(link))
                queue.append(link)


def writes(api):
    for name, answer in {
        "a spin": api.spin({17: 100}),
        "a refused spin": api.spin({17: 10**9}),
        "a stale spin": api.post(
            "tables/european/spins/",
            {"bets": [{"spot": "1", "stake": 100}], "server_seed_hash": "0"},
        ),
        "a refused rotation": api.post(
            "seeds/rotate/", {"client_seed": "a", "next_server_seed_hash": "0"}
        ),
        "a deposit": api.post("wallet/deposits/", {"amount": 100}),
    }.items():
        yield name, unpacked(answer)


def stored(data_dir):
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f"SELECT * FROM {connection.ops.quote_name(table)}")
            yield f"table {table}", repr(cursor.fetchall()).encode()
    yield from (
        (f"file {path.name}", path.read_bytes()) for path in data_dir.rglob("*") if path.is_file()
    )


@pytest.mark.once
def test_an_unrevealed_seed_is_nowhere_to_be_found(server, settings):
    player, _ = play_honestly()
    own, owner = HttpApi(server, player), HttpApi(server, make_staff(is_superuser=True))
    pair = seeds.active_pair(player)
    rotation = own.post(
        "seeds/rotate/", {"client_seed": "a", "next_server_seed_hash": pair.next_server_seed_hash}
    )
    revealed = rotation.json()["revealed"]["server_seed"]
    places = [("a rotation", unpacked(rotation)), *writes(own)]
    newest = player.rounds.latest("played_at")
    values = ["french", player.pk, player.public_id, newest.id, newest.pair.server_seed_hash]
    urls = list(urls_of_the_conf(list(map(str, values))))
    of_admin = [
        url
        for url in urls
        if url.startswith("/admin/") and kind_of(url) and "object_id" not in kind_of(url)[0]
    ]

    places += crawl(own, [url for url in urls if not url.startswith("/admin/")])
    places += crawl(owner, [*urls_of_the_admin(), *of_admin])
    places += [*stored(settings.DATA_DIR), ("log", server.output.encode())]

    for secret in secrets_of(player):
        assert places_holding(secret, places) == set()
    # The search does find a seed that is there, and it has been where it should.
    assert places_holding(revealed, places) >= {
        "a rotation",
        "/fairness/",
        "/api/v1/export/",
        "/api/v1/rounds/",
        "table fairness_seedpair",
    }
    if not settings.ON_POSTGRES:
        assert {"file db.sqlite3", "file db.sqlite3-wal"} & places_holding(revealed, places)
    showing_the_round = {name for name, content in places if str(newest.id).encode() in content}
    assert any(name.startswith("/admin/") for name in showing_the_round)
    assert {f"/fairness/history/{newest.id}/", "/wallet/statement.csv"} <= showing_the_round


@pytest.mark.parametrize("debug", [False, True])
def test_the_report_of_a_crash_in_a_rotation_leaves_the_seed_out(
    debug, funded, settings, monkeypatch, caplog
):
    def crash(*arguments, **facts):
        raise RuntimeError("the disk is full")

    settings.DEBUG = debug
    monkeypatch.setattr(receipts, "issue", crash)
    client = Client(raise_request_exception=False)
    client.force_login(funded)
    form = {
        "client_seed": "a",
        "next_server_seed_hash": seeds.active_pair(funded).next_server_seed_hash,
    }

    answer = client.post("/fairness/", form, headers={"Accept": "text/html"})

    assert answer.status_code == 500
    assert "the disk is full" in caplog.text
    places = [("page", answer.content), ("log", caplog.text.encode())]
    assert [places_holding(secret, places) for secret in secrets_of(funded)] == [set(), set()]
