from backoffice.models.audit_run import AuditRun
from backoffice.models.contacts import Contact, Note
from backoffice.models.proposal import Proposal
from backoffice.models.sent_form import SentForm
from backoffice.models.staff import Right, StaffMember

__all__ = ["AuditRun", "Contact", "Note", "Proposal", "Right", "SentForm", "StaffMember"]
