"""Limits, breaks, play sessions, reality checks and markers of harm.

- `guards` is where a deposit or spin is refused. Start there.
- Limits: `limits`, `caps`, `site_caps`, `offer`, `reviews`. `meters` and `usage` say what is used.
- Breaks: `breaks`, `returns`, `closing`. `bars` says who may not play.
- Who a player is: `identity`, `resemblance`, `checks`.
- Time at the table: `play_sessions`, `reality_checks`.
- For staff: `markers`, `cases`, `attempts`, `conversations`, `records`.
- `jurisdictions` has what differs by country. `pages`, `api` and `sentences` face the player.
"""
