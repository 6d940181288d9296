"""Protection's statements of a spin, written out. See `casino.sql`.

They fetch facts and judge nothing: the rules are in `bars` and `usage`. A new fact that a spin
needs is one more column here, and so costs no statement.
"""

# ruff: noqa: S608 (built from constants alone)

from casino.sql import GIVEN_IDS, columns_of, json_rows, listed
from responsible_gaming.models import Break, IdentityMatch, Lifting, PlaySession, ReturnRequest
from responsible_gaming.periods import Period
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

# A cap that is dated after the given time counts already, beside the one that it replaces. So under
# a clock that is behind, a lower cap still applies at once, and a looser one no sooner than dated.
SITE_CAPS = f"""
    SELECT {json_rows('"group", under_age, kind, period, amount')}
    FROM responsible_gaming_sitecap cap
    WHERE amount IS NOT NULL AND NOT EXISTS (
        SELECT 1 FROM responsible_gaming_sitecap later
        WHERE later.id > cap.id AND later.at <= %s AND later."group" = cap."group"
            AND later.under_age = cap.under_age AND later.kind = cap.kind
            AND later.period = cap.period
    )
"""

ANY_SITE_CAP = "SELECT 1 AS found FROM responsible_gaming_sitecap LIMIT 1"

CAPS_AND_CHECK = f"""
    SELECT ({SITE_CAPS}) AS caps, me.date_of_birth, c.result, c.expires_at
    FROM casino_player me
    LEFT JOIN responsible_gaming_check c ON c.id = (
        SELECT max(id) FROM responsible_gaming_check WHERE player_id = me.id AND kind = 'identity'
    )
    WHERE me.id = %s
"""

# The running totals as they stand and as the day, week and month began, and the latest session.
_TOTALS = f"""
    {totals_now("me.id")},
    {totals_before("me.id")}, {totals_before("me.id")}, {totals_before("me.id")}
"""
_SESSION = """
    JOIN responsible_gaming_playsession s ON s.id = (
        SELECT id FROM responsible_gaming_playsession
        WHERE player_id = me.id ORDER BY started_at DESC LIMIT 1
    )
"""
_METERS = f"""
    SELECT me.id, {_TOTALS}, {columns_of(PlaySession, "s")} FROM casino_player me LEFT {_SESSION}
"""
METER = f"{_METERS} WHERE me.id = %s"
METERS = f"{_METERS} WHERE me.id IN ({GIVEN_IDS})"
# The same for one period, of those who were active in it. Its start is each parameter but the last.
TOTALS_IF_MOVED = f"""
    SELECT me.id, {totals_now("me.id")}, {totals_before("me.id")} FROM casino_player me
    WHERE (SELECT max(created_at) FROM wallet_transfer WHERE player_id = me.id) >= %s
        AND me.id IN ({GIVEN_IDS})
"""
PLAYED_SINCE = {
    period: f"""
        SELECT me.id, s.started_at, s.last_spin_at, s.earlier_in_{period}
        FROM casino_player me {_SESSION} WHERE s.last_spin_at >= %s AND me.id IN ({GIVEN_IDS})
    """
    for period in Period.values
}

# Every open page keeps asking for these three.
PLAY = f"""
    SELECT st.check_minutes, {columns_of(PlaySession, "s")} FROM casino_player me
    JOIN responsible_gaming_standing st ON st.player_id = me.id LEFT {_SESSION} WHERE me.id = %s
"""
ANY_UNREAD = """
    SELECT 1 AS found FROM casino_notice
    WHERE player_id = %s AND dismissed_at IS NULL AND created_at > %s LIMIT 1
"""
VOIDED = """
    SELECT coalesce(sum(v.amount), 0) AS moved
    FROM fairness_round r JOIN fairness_void v ON v.round_id = r.id
    WHERE r.player_id = %s AND r.played_at BETWEEN %s AND %s
"""

# A sweep whose clock was ahead may have wrapped it up.
EXTEND_SESSION = """
    UPDATE responsible_gaming_playsession
    SET last_spin_at = %s, spins = spins + 1, staked = staked + %s, returned = returned + %s,
        is_wrapped_up = FALSE
    WHERE id = %s RETURNING id
"""
