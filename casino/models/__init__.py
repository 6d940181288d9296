from casino.models.audit_event import AuditEvent
from casino.models.base import AppendOnly
from casino.models.mention import Mention
from casino.models.messages import Notice, OutboundEmail
from casino.models.player import Player
from casino.models.site import Site
from casino.models.sweep_state import SweepState

__all__ = [
    "AppendOnly",
    "AuditEvent",
    "Mention",
    "Notice",
    "OutboundEmail",
    "Player",
    "Site",
    "SweepState",
]
