"""The statement of a spin about its table, written out. See `casino.sql`."""

from casino.sql import columns_of
from roulette.models import Table

TABLE_WITH_SLUG = f"SELECT {columns_of(Table)} FROM roulette_table WHERE slug = %s"  # noqa: S608
