"""What a failure to send means: the server's words, and whether trying again is of any use."""

import re
from dataclasses import dataclass
from smtplib import SMTPRecipientsRefused, SMTPResponseException

from django.utils.encoding import force_str

from casino.monitoring.logs import without_secrets

MOST_CHARACTERS = 500

_STATUS = re.compile(r"(?<![\d.])[45]\.(\d{1,3}\.\d{1,3})(?!\.?\d)")
# RFC 3463 and 7505: no such mailbox, no such domain, bad syntax, moved, takes no mail, disabled.
_MAILBOX_STATUSES = {"1.1", "1.2", "1.3", "1.6", "1.10", "2.1"}
_VAGUE_STATUSES = {"0.0", "1.0", "2.0", "3.0", "5.0"}
_MAILBOX = r"(user|mailbox|recipient|account|address)"
_NO_MAILBOX = re.compile(
    rf"""
      \b(no\ such|unknown|invalid|bad|unroute?able)\ (local\ )?{_MAILBOX}
    | \b{_MAILBOX}\b.*\b(unknown|unavailable|disabled|not\ found|not\ exist|doesn't\ exist)
    | \bno\ mailbox
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Servers wait for the recipient before they refuse the sender, often with a mailbox's codes.
_ABOUT_US = re.compile(
    r"\b(sender|relaying|relay (access|denied|not)|to relay|authenticat|spam|block|polic|quota)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answer:
    kind: str
    """The error's class, which is safe to log: the words may name the player."""
    words: str
    is_final: bool


def answer_in(error: Exception) -> Answer:
    """Only a refusal of the mailbox is final. In doubt it is not, since the mail would be lost."""
    kind, is_final = type(error).__name__, False
    if isinstance(error, SMTPRecipientsRefused):
        replies = [(code, _decoded(text)) for code, text in error.recipients.values()]
        words = " ".join(f"{code} {text}" for code, text in replies)
        is_final = all(_refuses_the_mailbox(code, text) for code, text in replies)
    elif isinstance(error, SMTPResponseException):
        words = f"{error.smtp_code} {_decoded(error.smtp_error)}"
    else:
        words = str(error) or kind
    # A spam filter may quote a link from the body, and PostgreSQL stores no NUL.
    printable = "".join(each if each.isprintable() else " " for each in words)
    return Answer(kind, without_secrets(printable)[:MOST_CHARACTERS], is_final)


def is_timeout(error: Exception) -> bool:
    """smtplib reports one as a disconnection."""
    return isinstance(error, TimeoutError) or isinstance(error.__context__, TimeoutError)


def _refuses_the_mailbox(code: int, text: str) -> bool:
    text = re.sub(r"\S+@\S+", "", text)  # an address may contain any word
    if code < 500 or _ABOUT_US.search(text):
        return False
    if (status := _STATUS.search(text)) and status[1] not in _VAGUE_STATUSES:
        return status[1] in _MAILBOX_STATUSES
    return bool(_NO_MAILBOX.search(text))


def _decoded(text: bytes | str) -> str:
    return " ".join(force_str(text, errors="replace").split())
