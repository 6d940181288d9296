"""What a check of identity means for its player. `backoffice.checks` records one."""

__all__ = ["notices", "repayment", "under_age"]
