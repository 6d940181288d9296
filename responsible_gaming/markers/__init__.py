"""Markers of harm: a rule-based aid to staff, and no diagnosis."""
