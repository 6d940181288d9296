"""Messages between a player and the staff. The staff's side is `backoffice.conversations`."""

from responsible_gaming.conversations.notices import mark_read, tell_of
from responsible_gaming.conversations.writing import (
    MAX_LENGTH,
    PER_HOUR,
    add_message,
    begin,
    checked_text,
    decision_date,
    reply,
)

__all__ = [
    "MAX_LENGTH",
    "PER_HOUR",
    "add_message",
    "begin",
    "checked_text",
    "decision_date",
    "mark_read",
    "reply",
    "tell_of",
]
