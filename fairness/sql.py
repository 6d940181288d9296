"""The statements of a spin about seeds, rounds and receipts, written out. See `casino.sql`."""

from casino.sql import columns_of
from fairness.models import SeedPair

KEY_IS_KNOWN = 'SELECT 1 FROM fairness_round WHERE player_id = %s AND "key" = %s'

ACTIVE_PAIR = f"""
    SELECT {columns_of(SeedPair)} FROM fairness_seedpair
    WHERE player_id = %s AND revealed_at IS NULL
"""  # noqa: S608

LAST_NONCE = "SELECT nonce FROM fairness_round WHERE pair_id = %s ORDER BY nonce DESC LIMIT 1"

LATEST_RECEIPT = """
    SELECT number, payload FROM fairness_receipt WHERE player_id = %s ORDER BY number DESC LIMIT 1
"""
