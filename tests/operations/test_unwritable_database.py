"""A database that is read-only, or out of room: pages are read, and writes are `busy`."""

import os
import subprocess
import time

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection
from django.urls import get_resolver

from backoffice.conversations import write_first
from casino.models import Player
from casino.monitoring import counts_files
from tests.conftest import require
from tests.support.clients import Api, HttpApi, refusal
from tests.support.nights import guest_of, set_up
from tests.support.pages import client_for
from tests.support.players import PASSWORD, dollars, make_player, make_staff
from tests.support.processes import FAIRWHEEL, site_environment, wait_for
from tests.support.server import without_room
from tests.support.services import Postgres
from tests.support.shared import put
from tests.support.sites import submit, visitor

RED = {"red": 100}
LOST_SPIN = "/roulette/european/status/?key=lost"
PAGES = ["/", "/roulette/european/", "/wallet/", "/accounts/", "/api/v1/wallet/", "/api/v1/export/"]


@pytest.fixture
def refuse_writes(transactional_db):
    """Call it, and the test's own connection takes no more writes."""
    on, off = {
        "sqlite": ("PRAGMA query_only = on", "PRAGMA query_only = off"),
        "postgresql": ("SET default_transaction_read_only = on", "RESET ALL"),
    }[connection.vendor]

    def read_only(execute, *arguments):
        connection.connection.execute(on)  # each time, as the pool lets go of such a connection
        return execute(*arguments)

    yield lambda: connection.execute_wrappers.append(read_only)
    connection.execute_wrappers.remove(read_only)
    connection.cursor().execute(off)
    if connection.vendor == "postgresql":
        connection.pool.drain()


def idle_for(api, seconds):
    session = api.client.session
    session["last_active"] = int(time.time()) - seconds
    session.save()


def plain_routes(patterns, prefix="/"):
    for each in patterns:
        route = prefix + str(each.pattern)
        if hasattr(each, "url_patterns"):
            yield from plain_routes(each.url_patterns, route)
        elif not {*"<(^"} & {*route}:
            yield route


def test_every_page_of_a_player_can_be_read_and_writes_are_busy(refuse_writes, settings):
    settings.RATE_LIMITS = True
    api = Api(make_player(funds=dollars(10)))
    api.spin(RED)
    others = ("/admin/", "/accounts/", "/healthz", "/api/v1/schema/")
    routes = {
        each for each in plain_routes(get_resolver().url_patterns) if not each.startswith(others)
    }
    idle_for(api, 60)

    refuse_writes()

    answers = {route: api.client.get(route) for route in sorted({*routes, *PAGES})}
    assert [route for route, answer in answers.items() if answer.status_code >= 500] == []
    assert {answers[page].status_code for page in PAGES} == {200}
    assert refusal(api.spin(RED)) == (503, "busy")
    assert refusal(api.post("wallet/deposits/", {"amount": 500})) == (503, "busy")
    with pytest.raises(OperationalError):
        Session.objects.update(session_data="")


def test_staff_can_still_read_the_desk(refuse_writes):
    player, desk = make_player(funds=dollars(10)), client_for(make_staff(is_superuser=True))
    lists = {each for each in plain_routes(get_resolver().url_patterns) if "/admin/" in each}

    refuse_writes()

    answers = {route: desk.get(route).status_code for route in sorted(lists)}
    logged_exports = {"/admin/limits/export/": 503, "/admin/overview/overview.csv": 503}
    assert {route: status for route, status in answers.items() if status >= 500} == logged_exports
    assert answers["/admin/"] == answers["/admin/casino/outboundemail/"] == 200
    # Who opened a player's file is always logged.
    assert desk.get(f"/admin/casino/player/{player.pk}/").status_code == 503


@pytest.fixture
def own_pages(transactional_db, clock):
    """A guest of a night with a slip down and an unread message, and the pages that are theirs."""
    player = make_player(funds=dollars(10))
    api, night = Api(player), set_up()
    round = api.spin(RED).json()["id"]
    talk = write_first(actor=make_staff("Compliance"), player=player, text="Hello")
    guest = Api(guest_of(night, "Ann").player)
    clock.wait(seconds=10)
    put(player, RED)
    table = f"/roulette/{night.table.slug}/"
    shared = [f"/api/v1/shared-tables/salon/{each}" for each in ("", "spins/", "slip/")]
    theirs = ["/roulette/salon/", "/roulette/salon/status/", f"/fairness/history/{round}/"]
    guests = [table, f"{table}standings/", f"{table}standings/live/"]
    guests += [f"/screen/{night.screen_token}/{each}" for each in ("", "live/")]
    return {api: [talk.url, *shared, *theirs], guest: guests}


def unreadable(own_pages):
    return [
        page
        for api, pages in own_pages.items()
        for page in pages
        if api.client.get(page).status_code != 200
    ]


def test_messages_shared_tables_and_nights_can_be_read(own_pages, refuse_writes, clock):
    refuse_writes()

    assert unreadable(own_pages) == []
    clock.wait(minutes=2)  # the slip is due, and cannot be played
    assert unreadable(own_pages) == []


def test_reading_moves_no_clock(own_pages, clock):
    players = Player.objects.order_by("pk").values_list("clock", "has_news")
    Player.objects.update(has_news=False)
    before = list(players)
    clock.wait(seconds=1)

    assert unreadable({api: [*pages, LOST_SPIN] for api, pages in own_pages.items()}) == []
    assert list(players.all()) == before


def test_an_idle_sign_in_ends_though_that_cannot_be_stored(refuse_writes):
    api = Api(make_player())
    idle_for(api, 3600)

    refuse_writes()

    assert refusal(api.get("wallet/")) == (403, "not_signed_in")


@pytest.fixture
def outage(request, settings):
    """Given a server, a context in which its database takes no writes."""
    if settings.ON_POSTGRES:
        return lambda _: request.getfixturevalue("postgres").read_only()
    return without_room


def test_the_served_site_says_so_and_recovers(server, outage):
    api = HttpApi(server, make_player(funds=dollars(10)))
    assert api.spin(RED).status_code == 201

    with outage(server):
        assert refusal(api.http.get("/healthz")) == (503, "busy")
        assert refusal(api.spin(RED)) == (503, "busy")
        assert api.http.get("/wallet/").status_code == 200

    wait_for(server.is_healthy)
    assert api.spin(RED).status_code == 201


def test_throttles_that_cannot_store_a_count_blame_nobody_and_still_hold(start_server, outage):
    server = start_server("--no-jobs", FAIRWHEEL_RATE_LIMITS="on")
    player = make_player()
    api, details = HttpApi(server, player), {"login": player.email, "password": PASSWORD}

    def sign_in():
        with visitor(server.url) as http:
            return submit(http, "/accounts/login/", details).status_code

    with outage(server):
        assert sign_in() == 503
        # Counts start afresh each minute, so twice the rate and one more must meet the throttle.
        assert {api.get("export/").status_code for _ in range(21)} == {200, 429}

    wait_for(server.is_healthy)
    assert sign_in() == 302


FAILOVER = """
import sys
from django.db import OperationalError, connection

for statement in sys.stdin:
    try:
        connection.cursor().execute(statement)
        print(connection.connection.info.port, flush=True)
    except OperationalError:
        print("busy", flush=True)
    connection.close()
"""


def test_the_pool_follows_the_primary(postgres, tmp_path):
    require("PostgreSQL")
    with Postgres(durable=False) as second:
        url = f"postgres://postgres@127.0.0.1:{second.port},127.0.0.1:{postgres.port}/postgres"
        with subprocess.Popen(
            [*FAIRWHEEL, "shell", "--no-imports", "--command", FAILOVER],
            env=site_environment(DATABASE_URL=url, FAIRWHEEL_DATA_DIR=tmp_path),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        ) as site:

            def write():
                print("CREATE TEMP TABLE t () ON COMMIT DROP", file=site.stdin, flush=True)
                return site.stdout.readline().strip()

            assert write() == str(second.port)
            with second.read_only():
                assert [write(), write()] == ["busy", str(postgres.port)]


def test_a_workers_counts_have_their_room_before_they_need_it(tmp_path, monkeypatch):
    folder = tmp_path / "metrics"
    monkeypatch.setenv("PROMETHEUS_MULTIPROC_DIR", str(folder))
    monkeypatch.setattr(counts_files, "_reserved_by", set())
    assert not counts_files.are_ready()

    folder.mkdir()

    assert counts_files.are_ready()
    sizes = [file.stat() for file in folder.glob(f"*_{os.getpid()}.db")]
    assert [each.st_blocks * 512 >= each.st_size > 0 for each in sizes] == [True, True]
