"""A spin's statements about seeds, rounds, receipts and slips, written out. See `casino.sql`."""

# ruff: noqa: S608 (built from constants alone)

from casino.sql import columns_of
from casino.sql.running import ON_POSTGRES
from fairness.models import Receipt, Round, SeedChain, SeedPair, SharedSpin, Slip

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

# A shared table is polled by everyone at it, each second.

_SPIN = f"{columns_of(SharedSpin, 'spin')}, {columns_of(SeedChain, 'chain')}"
_WITH_CHAIN = "fairness_sharedspin spin JOIN fairness_seedchain chain ON chain.id = spin.chain_id"

OPEN_SPIN = f"""SELECT {_SPIN} FROM {_WITH_CHAIN} WHERE spin."table" = %s AND status = 'open'"""

LAST_CLOSED_SPIN = f"""
    SELECT {_SPIN} FROM {_WITH_CHAIN}
    WHERE spin."table" = %s AND spin.id < %s AND status = 'closed' ORDER BY spin.id DESC LIMIT 1
"""

NEXT_CHAIN = f"""
    SELECT {columns_of(SeedChain)} FROM fairness_seedchain
    WHERE "table" = %s AND started_at IS NULL AND ended_at IS NULL
"""

WAITING_SLIP = f"""
    SELECT {columns_of(Slip, "slip")}, {_SPIN}
    FROM {_WITH_CHAIN} JOIN fairness_slip slip ON slip.spin_id = spin.id
    WHERE slip.player_id = %s AND slip.status = 'waiting'
"""

LATEST_SHARED_ROUND = f"""
    SELECT EXISTS (SELECT 1 FROM fairness_void WHERE round_id = played.id),
        {columns_of(Round, "played")}, {columns_of(Receipt, "receipt")}, {_SPIN}
    FROM {_WITH_CHAIN} JOIN fairness_round played ON played.spin_id = spin.id
        JOIN fairness_receipt receipt ON receipt.id = played.receipt_id
    WHERE played.id = (
        SELECT id FROM fairness_round WHERE player_id = %s AND "table" = %s
        ORDER BY played_at DESC LIMIT 1
    )
"""

SLIP_FOR_SPIN = f"""
    SELECT {columns_of(Slip)} FROM fairness_slip WHERE player_id = %s AND spin_id = %s
"""

CHANGE_SLIP = """
    UPDATE fairness_slip SET version = %s, bets = %s, staked = %s, placed_at = %s, status = %s
    WHERE id = %s RETURNING id
"""
END_SLIP = """
    UPDATE fairness_slip SET status = %s, reason = %s, receipt_id = %s WHERE id = %s RETURNING id
"""

VOIDED_AMONG_LATEST = """
    SELECT round_id FROM fairness_void WHERE round_id IN (
        SELECT id FROM fairness_round WHERE player_id = %s AND "table" = %s
        ORDER BY played_at DESC LIMIT %s
    )
"""

_TOTALS = """
    SELECT {object_of}("key", total) FROM (
        SELECT "key", sum(CAST(value AS bigint)) AS total FROM (
            SELECT "key", value FROM {pairs_of}(fairness_sharedspin.stakes)
            UNION ALL SELECT "key", value FROM {pairs_of}(%s)
        ) stake GROUP BY "key"
    ) spot WHERE total > 0
""".format(
    object_of="jsonb_object_agg" if ON_POSTGRES else "json_group_object",
    pairs_of="jsonb_each_text" if ON_POSTGRES else "json_each",
)

# The totals are added up here, so that a slip holds the spin for one statement and its commit.
COUNT_IN = f"""
    UPDATE fairness_sharedspin
    SET closes_at = coalesce(closes_at, %s), players = players + %s,
        stakes = coalesce(({_TOTALS}), '{{}}')
    WHERE id = %s AND status = 'open' AND (closes_at IS NULL OR closes_at > %s)
    RETURNING closes_at
"""
