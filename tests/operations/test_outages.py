"""What players meet while a part of the site is away, and after it is back."""

import socket

import pytest

from casino.models import OutboundEmail
from tests.conftest import require
from tests.support.clients import HttpApi, refusal
from tests.support.players import make_player
from tests.support.processes import wait_for
from tests.support.server import Server
from tests.support.services import Postgres
from tests.support.sites import PASSWORD, sign_up, submit, visitor

pytestmark = pytest.mark.once

RED = {"red": 100}


def test_without_the_broker_play_goes_on_and_every_owed_e_mail_follows(
    start_server, redis, settings
):
    server = start_server(REDIS_URL=redis.url)
    redis.stop()
    players = [make_player() for _ in range(3)]
    for player in players:
        api = HttpApi(server, player)
        assert api.post("wallet/deposits/", {"amount": 500}).status_code == 201
        assert api.spin(RED).status_code == 201
        assert api.post("breaks/", {"kind": "time_out", "hours": 24}).status_code == 201
        assert refusal(api.spin(RED)) == (422, "timed_out")

    redis.start()

    wait_for(lambda: OutboundEmail.objects.exclude(sent_at=None).count() == 3)
    mail = "".join(file.read_text() for file in settings.EMAIL_FILE_PATH.iterdir())
    assert [mail.count(f"To: {player.email}") for player in players] == [1, 1, 1]


def test_spins_and_deposits_never_touch_the_broker(start_server):
    with socket.create_server(("127.0.0.1", 0)) as broker:
        url = f"redis://127.0.0.1:{broker.getsockname()[1]}/0"
        server = start_server("--no-jobs", REDIS_URL=url, FAIRWHEEL_RATE_LIMITS="on")
        api = HttpApi(server, make_player())

        assert api.post("wallet/deposits/", {"amount": 500}).status_code == 201
        assert api.spin(RED).status_code == 201

        broker.setblocking(False)
        with pytest.raises(BlockingIOError):
            broker.accept()


def test_without_redis_people_sign_in_and_throttles_fall_back(start_server, redis):
    server = start_server("--no-jobs", REDIS_URL=redis.url, FAIRWHEEL_RATE_LIMITS="on")
    redis.stop()
    http = sign_up(visitor(server.url), "ann")

    # Counts start afresh each minute, so twice the rate and one more must meet the throttle.
    statuses = {http.get("/api/v1/export/").status_code for _ in range(21)}
    wrong = {"login": "ann@example.com", "password": "wrong"}
    last = [submit(visitor(server.url), "/accounts/login/", wrong) for _ in range(6)][-1]

    assert statuses == {200, 429}
    assert "Too many failed login attempts" in last.text


def test_without_the_database_requests_are_busy_and_the_site_recovers_by_itself(tmp_path):
    require("PostgreSQL")
    with (
        Postgres(durable=False) as postgres,
        Server(
            "--no-jobs", FAIRWHEEL_DATA_DIR=tmp_path, DATABASE_URL=postgres.new_database()
        ) as server,
    ):
        http = sign_up(visitor(server.url), "ann")

        def deposit():
            headers = {"Idempotency-Key": "once"}
            return http.post("/api/v1/wallet/deposits/", json={"amount": 500}, headers=headers)

        postgres.stop("fast")
        answer = deposit()
        assert (*refusal(answer), answer.headers["Retry-After"]) == (503, "busy", "2")
        assert [http.get(path).status_code for path in ("/healthz", "/wallet/")] == [503, 503]

        postgres.start()
        wait_for(server.is_healthy)
        assert [deposit().json()["balance"] for _ in range(8)] == [500] * 8


@pytest.mark.soak
def test_sign_ins_that_the_database_never_judged_do_not_count_as_failed(tmp_path, redis):
    require("PostgreSQL")
    site = {"FAIRWHEEL_DATA_DIR": tmp_path, "FAIRWHEEL_RATE_LIMITS": "on", "REDIS_URL": redis.url}
    with (
        Postgres(durable=False) as postgres,
        Server("--no-jobs", DATABASE_URL=postgres.new_database(), **site) as server,
    ):
        sign_up(visitor(server.url), "ann")
        http = visitor(server.url)
        http.get("/accounts/login/")
        form = {"login": "ann@example.com", "password": PASSWORD}
        form["csrfmiddlewaretoken"] = http.cookies["csrftoken"]

        postgres.stop("fast")
        assert [http.post("/accounts/login/", data=form).status_code for _ in range(5)] == [503] * 5

        postgres.start()
        wait_for(server.is_healthy)
        assert http.post("/accounts/login/", data=form).status_code == 302
