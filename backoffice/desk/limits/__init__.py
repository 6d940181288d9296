"""The pages of the register, of reviews, and of the caps for everyone."""

from backoffice.desk.limits import register, review, several, site_caps

__all__ = ["register", "review", "several", "site_caps"]
