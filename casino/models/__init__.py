from casino.models.audit_event import AuditEvent
from casino.models.base import AppendOnly
from casino.models.messages import Notice, OutboundEmail
from casino.models.player import Player
from casino.models.site import Site

__all__ = ["AppendOnly", "AuditEvent", "Notice", "OutboundEmail", "Player", "Site"]
