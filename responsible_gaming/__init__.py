"""Limits, breaks, play sessions, reality checks and markers of harm."""
