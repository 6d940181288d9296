from backoffice.models.audit_run import AuditRun

__all__ = ["AuditRun"]
