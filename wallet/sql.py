"""The ledger's statements of a spin, and of a payment's end, written out. See `casino.sql`."""

# ruff: noqa: S608 (built from constants alone)

from casino.sql import json_row

LATEST_STATE = """
    SELECT number, balance_after, on_table_after, total_staked, total_returned, hash
    FROM wallet_transfer WHERE player_id = %s ORDER BY number DESC LIMIT 1
"""

PAYMENT_STATE = "SELECT status, settled_at FROM wallet_payment WHERE reference = %s"
END_PAYMENT = """
    UPDATE wallet_payment SET status = %s, settled_at = %s WHERE reference = %s RETURNING id
"""

_TOTALS = f"SELECT {json_row('total_staked, total_returned')} FROM wallet_transfer"


def totals_now(player: str) -> str:
    """A column of JSON, `[staked, returned]` or null, for the player whose id is in that column."""
    return f"({_TOTALS} WHERE player_id = {player} ORDER BY number DESC LIMIT 1)"


def totals_before(player: str) -> str:
    """As `totals_now`, just before a moment, which is its one parameter."""
    return f"""(
        {_TOTALS} WHERE player_id = {player} AND created_at < %s
        ORDER BY created_at DESC, number DESC LIMIT 1
    )"""
