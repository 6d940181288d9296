"""The pages that make the site the operator's own, and the set-up list."""

from backoffice.desk.brand.readiness import set_up_list

__all__ = ["set_up_list"]
