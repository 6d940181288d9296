"""The statements of a spin, and those of a bank's line, written out. See `casino.sql`."""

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

MATCHES_ACCOUNTS = "SELECT id FROM wallet_holdrules WHERE matches_accounts"

# The `|| ''` keeps SQLite off the indexes on the kinds, by which it would read every line.
_DEPOSITS_LINES = """
    wallet_payment deposit
    JOIN wallet_linedecision decision ON decision.payment_id = deposit.id
    JOIN wallet_linedetails payer ON payer.line_id = decision.line_id
    WHERE deposit.kind || '' = 'deposit' AND decision.kind || '' IN ('credited', 'linked')
"""
# Each of its three parameters is the player's id.
SHARERS = f"""
    WITH own AS (
        SELECT account_fingerprint FROM wallet_payoutaccount
        WHERE player_id = %s AND account_fingerprint <> ''
        UNION SELECT payer.account_fingerprint FROM {_DEPOSITS_LINES}
        AND deposit.player_id = %s AND payer.account_fingerprint <> ''
    )
    SELECT player_id FROM (
        SELECT player_id FROM wallet_payoutaccount WHERE account_fingerprint IN (SELECT * FROM own)
        UNION SELECT deposit.player_id FROM {_DEPOSITS_LINES}
        AND payer.account_fingerprint IN (SELECT * FROM own)
    ) users WHERE player_id <> %s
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
