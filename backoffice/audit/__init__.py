"""Rechecks everything that the site has recorded. It is safe to run while people play."""

from backoffice.audit.history import check_round
from backoffice.audit.report import Fault, Report
from backoffice.audit.run import run_audit

__all__ = ["Fault", "Report", "check_round", "run_audit"]
