"""The site behind PgBouncer in transaction mode."""

import json

import pytest

from tests.conftest import require
from tests.support.clients import at_once
from tests.support.processes import fairwheel
from tests.support.server import Server
from tests.support.services import PgBouncer
from tests.support.sites import complaint, query, sign_up, succeed, visitor

TIMEOUTS = """
import json
from django.db import connection, transaction
from casino.sql import first_row

asked = "SELECT current_setting('lock_timeout')"
alone = first_row(asked)
with transaction.atomic():
    together = [first_row(asked), first_row(asked)]
print(json.dumps([*alone, *together[0], *together[1], *first_row(PREPARED)]))
""".replace("PREPARED", '"SELECT count(*) FROM pg_prepared_statements"')
ASK = ["shell", "--no-imports", "--command", TIMEOUTS]


@pytest.fixture
def site(postgres, tmp_path):
    require("PgBouncer")
    with PgBouncer(postgres) as pooler:
        url = pooler.in_front_of(postgres.new_database())
        yield {"FAIRWHEEL_DATA_DIR": tmp_path, "DATABASE_URL": url}


def test_without_the_setting_the_error_names_it(site):
    assert "FAIRWHEEL_DATABASE_POOLER=on" in complaint("migrate", **site)


def test_with_the_setting_people_play_and_the_lock_timeout_holds(site):
    site["FAIRWHEEL_DATABASE_POOLER"] = "on"
    with Server("--no-jobs", **site) as server:
        http = sign_up(visitor(server.url), "ann")

        def post(path, key, **body):
            return http.post(f"/api/v1/{path}", json=body, headers={"Idempotency-Key": key})

        def spin(key):
            bets = [{"spot": "red", "stake": 100}]
            return post("tables/european/spins/", f"spin-{key}", bets=bets).status_code

        assert post("wallet/deposits/", "deposit", amount=5000).status_code == 201
        assert at_once(lambda key=key: spin(key) for key in range(12)) == [201] * 12
        assert query(site, "SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'") == [(0,)]
    assert json.loads(succeed(*ASK, **site)) == ["10s", "10s", "10s", 0]


def test_a_pooler_that_drops_our_options_is_named_and_does_no_harm(postgres, tmp_path):
    require("PgBouncer")
    with PgBouncer(postgres, ignore_startup_parameters="options") as pooler:
        url = pooler.in_front_of(postgres.new_database())
        done = fairwheel(*ASK, FAIRWHEEL_DATA_DIR=tmp_path, DATABASE_URL=url)

    assert "FAIRWHEEL_DATABASE_POOLER=on" in done.stderr
    assert json.loads(done.stdout) == ["10s", "10s", "10s", 0]
