from datetime import UTC, datetime

import pytest

from tests.support.clients import Api
from tests.support.players import spin

pytestmark = pytest.mark.usefixtures("clock", "db")


def test_rounds_are_filtered_by_table_and_time(clock, funded):
    ids = []
    for day, table in [(20, "european"), (21, "french"), (22, "european")]:
        clock.set(datetime(2027, 1, day, 12, tzinfo=UTC))
        ids.append(str(spin(funded, {"17": 100}, table).id))
    api = Api(funded)

    for query, expected in {
        "table=european": [2, 0],
        "table=nowhere": [],
        "table=&since=&until=": [2, 1, 0],
        "since=2027-01-21T12:00:00Z": [2, 1],
        "until=2027-01-21T12:00:00Z": [0],
        "since=2027-01-21T12:30:00%2B01:00": [2, 1],
        "since=2027-01-21T12:30:00+01:00": [2, 1],
        "since=2027-01-21+12:30": [2],
        "since=2027-01-21&table=european": [2],
    }.items():
        results = api.get(f"rounds/?{query}").json()["results"]
        assert [ids.index(each["id"]) for each in results] == expected, query


@pytest.mark.parametrize(
    "query", ["since=yesterday", "until=2027-02-30", "since=0001-01-01T00:00+01:00", "table=%00"]
)
def test_a_bad_filter_is_named(api, query):
    answer = api.get(f"rounds/?{query}")

    assert (answer.status_code, answer.json()["field"]) == (400, query.partition("=")[0])
