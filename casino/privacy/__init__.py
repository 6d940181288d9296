"""Storing text about a player so that `backoffice.erasure` can take their details out of it."""

__all__ = ["mentions"]
