"""Shared tables, where one ball settles everyone's slips. See docs/shared-tables.md."""

__all__ = ["due", "middleware", "placing", "playing", "refusals", "state"]
