from responsible_gaming.models.breaks import Attempt, Break, Lifting, ReturnRequest
from responsible_gaming.models.cases import Case, Finding, Marker, Severity
from responsible_gaming.models.identity import IdentityMatch, Mailbox
from responsible_gaming.models.limits import Limit, LimitChange
from responsible_gaming.models.sessions import PlaySession, RealityCheck, Standing
from responsible_gaming.models.site import HelpLink, Thresholds

__all__ = [
    "Attempt",
    "Break",
    "Case",
    "Finding",
    "HelpLink",
    "IdentityMatch",
    "Lifting",
    "Limit",
    "LimitChange",
    "Mailbox",
    "Marker",
    "PlaySession",
    "RealityCheck",
    "ReturnRequest",
    "Severity",
    "Standing",
    "Thresholds",
]
