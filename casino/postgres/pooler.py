"""Working through PgBouncer in transaction mode, where a session's state cannot be kept."""

import re
from typing import Any

from psycopg import ClientCursor
from psycopg.pq import TransactionStatus

LOCK_TIMEOUT = "10s"
ADVICE = "Behind PgBouncer, set FAIRWHEEL_DATABASE_POOLER=on."

# Statements such as VACUUM and CREATE INDEX CONCURRENTLY refuse to share a message.
_must_be_alone = re.compile(r"\s*(VACUUM|REINDEX|CREATE|DROP)\b", re.IGNORECASE).match


class TimedCursor(ClientCursor[Any]):
    """Sets the lock timeout with each transaction's first statement, in the same round trip."""

    def execute(self, query: Any, params: Any = None, **options: Any) -> Any:
        connection = self.connection
        if (
            connection.pgconn.transaction_status != TransactionStatus.IDLE
            or not isinstance(query, str)
            or (connection.autocommit and _must_be_alone(query))
        ):
            return super().execute(query, params, **options)
        super().execute(f"SET LOCAL lock_timeout = '{LOCK_TIMEOUT}'; {query}", params, **options)
        self.nextset()
        return self


def dropped_our_options(connection: Any) -> bool:
    """A pooler that is told to ignore `options` gives no other sign of itself."""
    asked = "SELECT source FROM pg_settings WHERE name = 'lock_timeout'"
    return bool(connection.execute(asked, prepare=False).fetchone()[0] != "client")
