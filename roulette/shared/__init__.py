"""Shared tables, where one ball settles everyone's slips. See docs/shared-tables.md."""
