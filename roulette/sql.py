"""The statement of a spin about its table, written out. See `casino.sql`."""

TABLE_WITH_SLUG = "SELECT * FROM roulette_table WHERE slug = %s"
