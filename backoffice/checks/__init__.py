"""Checks of identity and age, and of source of funds: recording them, and who waits for one."""

from backoffice.checks.recording import record_check, void_identity_check
from backoffice.checks.waiting import ids_falling_due, queue, unchecked

__all__ = ["ids_falling_due", "queue", "record_check", "unchecked", "void_identity_check"]
