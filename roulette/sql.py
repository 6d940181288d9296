"""The statements of a spin about its table and prisoners, written out. See `casino.sql`."""

from casino.sql import columns_of, listed
from roulette.models import Prisoner, Table

TABLE_WITH_SLUG = f"SELECT {columns_of(Table)} FROM roulette_table WHERE slug = %s"  # noqa: S608

_WAITING = listed(Prisoner, "player_id = %s AND status = 'waiting'")
WAITING_PRISONERS = f"SELECT {_WAITING}"
