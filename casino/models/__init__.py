from casino.models.audit_event import AuditEvent
from casino.models.base import AppendOnly
from casino.models.mention import Mention
from casino.models.messages import Notice, OutboundEmail
from casino.models.player import Player
from casino.models.profile import Invitation, LogoPicture, SiteProfile
from casino.models.site import Site
from casino.models.sweep_state import SweepState
from casino.models.terms import Acceptance, LegalText

__all__ = [
    "Acceptance",
    "AppendOnly",
    "AuditEvent",
    "Invitation",
    "LegalText",
    "LogoPicture",
    "Mention",
    "Notice",
    "OutboundEmail",
    "Player",
    "Site",
    "SiteProfile",
    "SweepState",
]
