"""E-mail that tells staff what they chose to hear of. It has links, and no player's details."""

from backoffice.alerts.choices import choice_of, choose
from backoffice.alerts.digest import DIGEST_HOUR, send_digests
from backoffice.alerts.sending import send_alerts
from backoffice.alerts.topics import BOOKS, TOPICS, topics_for

__all__ = [
    "BOOKS",
    "DIGEST_HOUR",
    "TOPICS",
    "choice_of",
    "choose",
    "send_alerts",
    "send_digests",
    "topics_for",
]
