"""A spin's cost in SQL statements depends on nothing that a player can grow."""

from itertools import product

from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.sql import rows
from roulette.models import Table
from roulette.tables import find_table
from tests.support.players import deposit, dollars
from tests.support.protection import set_limit


def test_a_spin_takes_as_many_statements_for_157_bets_as_for_one(funded, api):
    Table.objects.update(max_spots=157, max_total=dollars(1000), allows_conflicts=True)
    deposit(funded, dollars(1000))
    for kind, period in product(("deposit", "loss", "wager", "time"), ("day", "week", "month")):
        set_limit(funded, kind, period, 10**9)
    spots = [each["spot"] for each in api.get("tables/european/").json()["spots"]][:157]
    api.spin({"17": 100})

    def statements(bets):
        with CaptureQueriesContext(connection) as run:
            assert len(api.spin(dict.fromkeys(bets, 100)).json()["bets"]) == len(bets)
        return len(run)

    assert len(spots) == 157
    assert statements(spots) == statements(["17"])


def test_written_out_statements_read_like_the_orm_and_on_postgres_they_alone_are_prepared(api):
    api.spin({"17": 100})

    if connection.vendor == "postgresql":
        prepared = " ".join(
            text for (text,) in rows("SELECT statement FROM pg_prepared_statements")
        )
        assert "FROM fairness_seedpair" in prepared
        assert "django_session" not in prepared
    assert find_table("french").chips == Table.objects.get(slug="french").chips
