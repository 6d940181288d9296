"""What the host of a club night does."""

from backoffice.nights.export import STANDINGS_HEADER, standings_rows
from backoffice.nights.hosting import (
    MOST_SPINS,
    end,
    pause,
    remove_guest,
    remove_nickname,
    set_up,
    start,
)

__all__ = [
    "MOST_SPINS",
    "STANDINGS_HEADER",
    "end",
    "pause",
    "remove_guest",
    "remove_nickname",
    "set_up",
    "standings_rows",
    "start",
]
