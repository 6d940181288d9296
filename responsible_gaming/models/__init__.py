from responsible_gaming.models.breaks import Attempt, Break, Lifting, ReturnRequest
from responsible_gaming.models.cases import Case, Finding, Marker, Severity
from responsible_gaming.models.checks import Check
from responsible_gaming.models.conversations import Conversation, Message
from responsible_gaming.models.identity import IdentityMatch, Mailbox
from responsible_gaming.models.limits import Limit, LimitChange
from responsible_gaming.models.offers import DeclinedOffer
from responsible_gaming.models.sessions import PlaySession, RealityCheck, Standing
from responsible_gaming.models.site import HelpLink, Thresholds
from responsible_gaming.models.site_caps import SiteCap

__all__ = [
    "Attempt",
    "Break",
    "Case",
    "Check",
    "Conversation",
    "DeclinedOffer",
    "Finding",
    "HelpLink",
    "IdentityMatch",
    "Lifting",
    "Limit",
    "LimitChange",
    "Mailbox",
    "Marker",
    "Message",
    "PlaySession",
    "RealityCheck",
    "ReturnRequest",
    "Severity",
    "SiteCap",
    "Standing",
    "Thresholds",
]
