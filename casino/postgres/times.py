"""Reading PostgreSQL's times. Django's loader parses each in Python, several times as slowly."""

from datetime import UTC, datetime
from functools import cache

from psycopg.abc import Buffer
from psycopg.adapt import AdaptersMap, Loader


class _UtcLoader(Loader):
    timezone = UTC  # Django puts its own loader back unless this is the connection's zone

    def load(self, data: Buffer) -> datetime:
        return datetime.fromisoformat(str(data, "ascii")).astimezone(UTC)


@cache  # Django asks at each connection, which with a pool is each request
def with_quick_times(adapters: AdaptersMap) -> AdaptersMap:
    quick = AdaptersMap(adapters)
    quick.register_loader("timestamptz", _UtcLoader)
    return quick
