"""The ledger's statement of a spin, written out. See `casino.sql`."""

LATEST_STATE = """
    SELECT number, balance_after, on_table_after, total_staked, total_returned, hash
    FROM wallet_transfer WHERE player_id = %s ORDER BY number DESC LIMIT 1
"""
