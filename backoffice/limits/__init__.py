"""Compliance's work on limits: the register, reviews, and caps for everyone."""

from backoffice.limits import evidence, export, figures, register, reviews, selection, site_caps

__all__ = ["evidence", "export", "figures", "register", "reviews", "selection", "site_caps"]
