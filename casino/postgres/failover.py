"""Finding the server that takes writes, among the hosts of one address."""

from contextlib import suppress
from typing import Any, Self

import psycopg


class PrimaryFirst(psycopg.Connection[Any]):
    """Connects to the primary if there is one, and otherwise to a standby, which serves pages."""

    @classmethod
    def connect(cls, conninfo: str = "", **parameters: Any) -> Self:
        if "," in parameters.get("host", "") and "target_session_attrs" not in parameters:
            with suppress(psycopg.OperationalError):
                return super().connect(conninfo, target_session_attrs="read-write", **parameters)
        return super().connect(conninfo, **parameters)
