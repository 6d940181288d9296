"""The staff's side of talking with players."""

from backoffice.conversations.handling import (
    answer,
    assign,
    decide,
    leave_unanswered,
    treat_as_complaint,
    unassign_all,
    write_first,
)

__all__ = [
    "answer",
    "assign",
    "decide",
    "leave_unanswered",
    "treat_as_complaint",
    "unassign_all",
    "write_first",
]
