"""A spin's cost in SQL statements depends on nothing that a player can grow."""

from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from casino.sql import rows
from responsible_gaming import breaks, identity
from roulette.models import Table
from roulette.tables import find_table
from tests.support.clients import Api
from tests.support.players import deposit, dollars, make_player, make_staff, rig
from tests.support.protection import exclude, let_return, set_limit, time_out

# The session, the player, the lock, the reads and the writes, of which SQLite makes four.
MOST = 5 if connection.vendor == "postgresql" else 8


def statements_of(api, bets, table="european"):
    """Without those that begin and end the transaction."""
    with CaptureQueriesContext(connection) as run:
        assert len(api.spin(dict.fromkeys(bets, 100), table).json()["bets"]) == len(bets)
    ends = ("BEGIN", "COMMIT", "SAVEPOINT", "RELEASE")
    return sum(not each["sql"].startswith(ends) for each in run)


def test_a_spin_takes_as_many_statements_for_157_bets_as_for_one(funded, api):
    Table.objects.update(max_spots=157, max_total=dollars(1000), allows_conflicts=True)
    deposit(funded, dollars(1000))
    for kind, period in product(("deposit", "loss", "wager", "time"), ("day", "week", "month")):
        set_limit(funded, kind, period, 10**9)
    spots = [each["spot"] for each in api.get("tables/european/").json()["spots"]][:157]
    api.spin({"17": 100})

    assert len(spots) == 157
    assert statements_of(api, spots) == statements_of(api, ["17"]) == MOST


@pytest.mark.django_db
@pytest.mark.parametrize("table", ["european", "french"])
def test_old_breaks_and_cleared_matches_cost_a_spin_no_statement(clock, table):
    one, two = make_staff(), make_staff()
    exclude(other := make_player())
    player = make_player(first_name=other.first_name, last_name=other.last_name)
    identity.clear_match(actor=one, match=player.matches.get())
    deposit(player, dollars(100))
    suspension = breaks.suspend(actor=one, player=player, reason="Seen")
    breaks.lift_suspension(suspension, proposed_by=one, approved_by=two)
    time_out(player)
    exclude(player)
    clock.wait(days=200)
    let_return(player)
    clock.wait(days=8)
    rig(player, 17)
    api = Api(player)

    assert statements_of(api, ["red"], table) == MOST  # it opens a session of play
    assert statements_of(api, ["17"], table) == MOST


def test_written_out_statements_read_like_the_orm_and_on_postgres_they_alone_are_prepared(api):
    api.spin({"17": 100})

    if connection.vendor == "postgresql":
        prepared = " ".join(
            text for (text,) in rows("SELECT statement FROM pg_prepared_statements")
        )
        assert "FROM fairness_seedpair" in prepared
        assert '"django_session"' not in prepared  # as the ORM writes it
    assert find_table("french").chips == Table.objects.get(slug="french").chips
