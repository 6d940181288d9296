"""The statements of a spin about seeds, rounds and receipts, written out. See `casino.sql`."""

# ruff: noqa: S608 (built from constants alone)

from casino.sql import columns_of
from fairness.models import SeedPair

KEY_IS_KNOWN = 'SELECT 1 FROM fairness_round WHERE player_id = %s AND "key" = %s'

_LAST_NONCE = "SELECT nonce FROM fairness_round WHERE pair_id = {} ORDER BY nonce DESC LIMIT 1"
LAST_NONCE = _LAST_NONCE.format("%s")

ACTIVE_PAIR = f"""
    SELECT {columns_of(SeedPair, "pair")}, ({_LAST_NONCE.format("pair.id")}) AS last_nonce
    FROM fairness_seedpair pair WHERE player_id = %s AND revealed_at IS NULL
"""

LATEST_RECEIPT = """
    SELECT number, payload FROM fairness_receipt WHERE player_id = %s ORDER BY number DESC LIMIT 1
"""
