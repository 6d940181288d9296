"""Protection's statements of a spin, written out. See `casino.sql`.

They fetch facts and judge nothing: the rules are in `bars` and `usage`. A new fact that a spin
needs is one more column here, and so costs no statement.
"""

# ruff: noqa: S608 (built from constants alone)

from casino.sql import GIVEN_IDS, columns_of, json_rows, listed
from responsible_gaming.models import Break, IdentityMatch, Lifting, PlaySession, ReturnRequest
from wallet.sql import totals_before, totals_now

STANDING = """
    SELECT check_minutes, EXISTS (
        SELECT 1 FROM account_emailaddress WHERE user_id = me.player_id AND verified
    ) AS is_verified
    FROM responsible_gaming_standing me WHERE player_id = %s
"""

_ITS_BREAKS = "SELECT id FROM responsible_gaming_break WHERE player_id = me.id"

BARS = f"""
    SELECT closed_at,
        {listed(Break, "player_id = me.id")},
        {listed(Lifting, f"suspension_id IN ({_ITS_BREAKS})")},
        {listed(ReturnRequest, "player_id = me.id")},
        {listed(IdentityMatch, "player_id = me.id")}
    FROM casino_player me WHERE id = %s
"""

LIMITS_ON_PLAY = f"""
    SELECT {json_rows("kind, period, amount, cap")} FROM responsible_gaming_limit
    WHERE player_id = %s AND kind <> 'deposit'
"""

# The running totals as they stand and as the day, week and month began, and the latest session.
_METERS = f"""
    SELECT me.id, {totals_now("me.id")},
        {totals_before("me.id")}, {totals_before("me.id")}, {totals_before("me.id")},
        {columns_of(PlaySession, "s")}
    FROM casino_player me
    LEFT JOIN responsible_gaming_playsession s ON s.id = (
        SELECT id FROM responsible_gaming_playsession
        WHERE player_id = me.id ORDER BY started_at DESC LIMIT 1
    )
"""
METER = f"{_METERS} WHERE me.id = %s"
METERS = f"{_METERS} WHERE me.id IN ({GIVEN_IDS})"

EXTEND_SESSION = """
    UPDATE responsible_gaming_playsession
    SET last_spin_at = %s, spins = spins + 1, staked = staked + %s, returned = returned + %s
    WHERE id = %s RETURNING id
"""
