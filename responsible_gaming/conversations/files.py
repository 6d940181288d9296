"""A player's messages and complaints as CSV files, for their download and the evidence."""

from collections.abc import Iterable

from casino.archives import Member
from casino.spreadsheets import csv_lines
from responsible_gaming.models import Conversation, Message

_MESSAGES = ("time", "reference", "kind", "from", "text", "read")
_COMPLAINTS = ("time", "reference", "kind", "round", "due", "decided", "outcome")


def messages_csv(messages: Iterable[Message]) -> Member:
    rows = (
        (
            each.at,
            each.conversation.reference,
            each.conversation.kind,
            "staff" if each.staff_id else "player",
            each.text,
            each.read_at,
        )
        for each in messages
    )
    return "messages.csv", csv_lines(_MESSAGES, rows, time="time")


def complaints_csv(complaints: Iterable[Conversation]) -> Member:
    rows = (
        (
            each.opened_at,
            each.reference,
            each.kind,
            each.round_id,
            each.decide_by,
            each.decided_at,
            each.outcome,
        )
        for each in complaints
    )
    return "complaints.csv", csv_lines(_COMPLAINTS, rows, time="time")
