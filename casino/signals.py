"""How the apps above learn what happens to a player."""

from django.dispatch import Signal

player_arrived = Signal()
"""A player signed up. Sent under their lock, with `player` and `now`."""

player_departed = Signal()
"""A player excluded themselves or closed their account. Sent under their lock, with `player`,
`now` and `reason` ("self_exclusion" or "account_closed")."""

player_changed = Signal()
"""A player's address, name or birth date changed. Sent under their lock, with `player` and
`now`."""

player_refused = Signal()
"""A locked operation was refused. Sent after its rollback, with `player`, `refusal` and `now`."""

last_record_wanted = Signal()
"""A player's clock is ahead. Sent with `player`; a receiver returns the time of the last record
that the player's next operation must follow, or None."""

namesakes_wanted = Signal()
"""Text about a player is being stored. Sent with `player_id`; a receiver returns a query for the
ids of other players whom it may name. See `casino.privacy.mentions`."""

closed_slip_wanted = Signal()
"""A player who has a slip is being locked. Sent with `player`; a receiver returns a
`casino.lock.ClosedSlip` if the slip's spin has closed, or None."""

party_wanted = Signal()
"""A visitor may be signing up. Sent with `request`; a receiver returns the `casino.joining.Party`
whose link they followed, or None."""

news_seen = Signal()
"""The markers sweep has cleared a player's `has_news`. Sent in that transaction, with `player`, for
other sweeps that follow what players do."""
