"""Protection's statements of a spin, written out. See `casino.sql`."""

from casino.sql import columns_of
from responsible_gaming.models import PlaySession

# The first column only says whether `bars` is worth asking, so it may be true too often.
STANDING = f"""
    SELECT
        (SELECT closed_at FROM casino_player WHERE id = me.player_id) IS NOT NULL
        OR EXISTS (
            SELECT 1 FROM responsible_gaming_break
            WHERE player_id = me.player_id AND (kind <> 'time_out' OR until > %s)
        )
        OR EXISTS (SELECT 1 FROM responsible_gaming_identitymatch WHERE player_id = me.player_id),
        me.check_minutes, {columns_of(PlaySession, "s")}
    FROM responsible_gaming_standing me
    LEFT JOIN responsible_gaming_playsession s ON s.id = (
        SELECT id FROM responsible_gaming_playsession
        WHERE player_id = me.player_id ORDER BY started_at DESC LIMIT 1
    )
    WHERE me.player_id = %s
"""  # noqa: S608

# Each limit on play, with the running total of what it counts as its period began.
LIMITS_ON_PLAY = """
    SELECT kind, period, amount, cap, CASE kind
        WHEN 'time' THEN NULL
        ELSE (
            SELECT total_staked - CASE l.kind WHEN 'loss' THEN total_returned ELSE 0 END
            FROM wallet_transfer WHERE player_id = l.player_id
            AND created_at < CASE l.period WHEN 'day' THEN %s WHEN 'week' THEN %s ELSE %s END
            ORDER BY created_at DESC, number DESC LIMIT 1
        ) END
    FROM responsible_gaming_limit l
    WHERE player_id = %s AND kind <> 'deposit' AND (amount IS NOT NULL OR cap IS NOT NULL)
"""

EXTEND_SESSION = """
    UPDATE responsible_gaming_playsession
    SET last_spin_at = %s, spins = spins + 1, staked = staked + %s, returned = returned + %s
    WHERE id = %s RETURNING id
"""
