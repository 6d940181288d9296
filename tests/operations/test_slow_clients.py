"""Clients that stall, and pages that are slow, cost nobody else anything."""

import io
import json
import select
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from django.db import connection
from django.http import HttpResponse
from django.urls import path

from casino.serving import turns
from casino.serving.bodies import accepts_body
from casino.serving.turns import Lane, Turns
from tests.support.clients import HttpApi
from tests.support.players import dollars, make_player
from tests.support.processes import wait_for
from tests.support.stalls import HEADERS, UPLOAD, is_cut_off, stalled

RED = {"red": 100}


def export_of_megabytes():
    """A player with a long export, and the request for it. An export does not check receipts."""
    player = make_player()
    last = player.receipts.order_by("number").last()
    model, fields = type(last), {f.attname: getattr(last, f.attname) for f in last._meta.fields}
    model.objects.bulk_create(
        model(**fields | {"id": None, "number": last.number + n}) for n in range(1, 3000)
    )
    return player


def asking_for_export(server, player):
    cookie = HttpApi(server, player).http.cookies["sessionid"]
    return f"GET /api/v1/export/ HTTP/1.0\r\nHost: localhost\r\nCookie: sessionid={cookie}\r\n\r\n"


def test_stalled_clients_delay_no_spin_and_hold_no_connection(server):
    export = asking_for_export(server, export_of_megabytes())
    api = HttpApi(server, make_player(funds=dollars(10)))
    with ExitStack() as clients:
        for start in [HEADERS, UPLOAD] * 50:
            clients.enter_context(stalled(server.port, start))
        downloads = [clients.enter_context(stalled(server.port, export)) for _ in range(12)]
        assert {each.recv(12)[-3:] for each in downloads} == {b"200"}

        assert api.spin(RED).status_code == 201
        assert server.is_healthy()
        assert api.get("wallet/").status_code == 200
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1 FROM pg_stat_activity WHERE state ~ 'idle in transaction'")
                assert cursor.fetchall() == []


@pytest.mark.soak
def test_the_stalled_are_cut_off_within_a_minute_and_a_slow_download_finishes(server):
    player = export_of_megabytes()
    export = asking_for_export(server, player)
    with ExitStack() as stack:
        starts = [HEADERS, UPLOAD, export] * 34
        clients = [stack.enter_context(stalled(server.port, start)) for start in starts]
        trickle = stack.enter_context(stalled(server.port, UPLOAD))
        slow = stack.enter_context(stalled(server.port, export))
        received, deadline = b"", time.monotonic() + 59
        while time.monotonic() < deadline:
            if select.select([slow], [], [], 0)[0]:
                received += slow.recv(2048)
            if not is_cut_off(trickle):
                trickle.send(b" ")
            time.sleep(0.5)

        assert [each for each in [*clients, trickle] if not is_cut_off(each)] == []
        received += slow.makefile("rb").read()
    history = json.loads(received.partition(b"\r\n\r\n")[2])
    assert len(history["receipts"]) == player.receipts.count()


@pytest.mark.once
def test_a_body_that_ends_early_is_not_acted_on(server):
    with stalled(server.port, UPLOAD) as client:
        client.shutdown(socket.SHUT_WR)

        assert client.recv(12) in (b"", b"HTTP/1.1 400")


class Crowd:
    """Threads that each take a turn, and keep it until the test ends."""

    def __init__(self):
        self.turns, self.over = Turns(most=4, abreast=2), threading.Event()
        self.running, self.threads = [], []

    def join(self, lane, how_many):
        for _ in range(how_many):
            self.threads.append(threading.Thread(target=self._run, args=[lane]))
            self.threads[-1].start()
        queues = self.turns._waiting.values()
        wait_for(lambda: len(self.running) + sum(map(len, queues)) == len(self.threads))

    def _run(self, lane):
        with self.turns.taken(lane):
            self.running.append(lane)
            self.over.wait()


@pytest.fixture
def crowd():
    crowd = Crowd()
    yield crowd
    crowd.over.set()
    for thread in crowd.threads:
        thread.join()
    assert len(crowd.running) == len(crowd.threads)


def test_slow_pages_and_downloads_leave_a_turn_for_spins(crowd, monkeypatch):
    monkeypatch.setattr(turns, "SLOW", 0)
    crowd.join(Lane.DOWNLOADS, 5)
    crowd.join(Lane.PAGES, 5)
    crowd.join(Lane.SPINS, 5)

    assert crowd.running == [Lane.DOWNLOADS, Lane.DOWNLOADS, Lane.PAGES, Lane.SPINS]


def test_two_spins_run_abreast_until_they_turn_out_slow(crowd, monkeypatch):
    monkeypatch.setattr(turns, "SLOW", 3600)
    crowd.join(Lane.SPINS, 6)
    assert len(crowd.running) == 2

    monkeypatch.setattr(turns, "SLOW", 0)
    crowd.turns.pass_the_slow()

    wait_for(lambda: len(crowd.running) == 4)


def test_an_answer_for_a_crowd_goes_before_all_that_waits(crowd, monkeypatch):
    monkeypatch.setattr(turns, "SLOW", 3600)
    crowd.join(Lane.SPINS, 2)
    crowd.join(Lane.PAGES, 1)
    with ThreadPoolExecutor(1) as other:
        last_turn = crowd.turns.taken(Lane.PAGES)
        other.submit(last_turn.__enter__).result()
        crowd.join(Lane.PAGES, 3)
        crowd.join(Lane.CROWDS, 1)
        other.submit(last_turn.__exit__, None, None, None).result()

    wait_for(lambda: len(crowd.running) == 4)
    assert crowd.running[-1] is Lane.CROWDS


def size_of_upload(request):
    return HttpResponse(str(request.FILES["file"].size))


urlpatterns = [
    path("api/small/", size_of_upload),
    path("api/large/", accepts_body(2**20)(lambda request: size_of_upload(request))),
]


@pytest.mark.once
@pytest.mark.urls(__name__)
def test_one_route_may_take_a_larger_body(client, db):
    def upload(route, size):
        return client.post(route, {"file": io.BytesIO(b"x" * size)})

    assert upload("/api/large/", 1_000_000).content == b"1000000"
    assert "larger than 1 MiB" in upload("/api/large/", 2**20).json()["message"]
    assert "larger than 256 KiB" in upload("/api/small/", 1_000_000).json()["message"]
