from backoffice.models.alerts import AlertChoice, SentAlert
from backoffice.models.audit_run import AuditRun
from backoffice.models.cap_proposal import CapProposal
from backoffice.models.contacts import Contact, Note
from backoffice.models.day_totals import DayTotals
from backoffice.models.limit_review import LimitReview
from backoffice.models.message_template import MessageTemplate
from backoffice.models.proposal import Proposal
from backoffice.models.screening import ScreeningDue
from backoffice.models.sent_form import SentForm
from backoffice.models.staff import Right, StaffMember

__all__ = [
    "AlertChoice",
    "AuditRun",
    "CapProposal",
    "Contact",
    "DayTotals",
    "LimitReview",
    "MessageTemplate",
    "Note",
    "Proposal",
    "Right",
    "ScreeningDue",
    "SentAlert",
    "SentForm",
    "StaffMember",
]
