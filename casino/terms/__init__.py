"""The terms and the privacy notice, and accepting the terms. `backoffice.brand` publishes them."""

from casino.terms.acceptance import (
    TermsChanged,
    TermsDue,
    accept,
    check_page_call,
    detour,
    obstacles,
)
from casino.terms.texts import language_shown, latest

__all__ = [
    "TermsChanged",
    "TermsDue",
    "accept",
    "check_page_call",
    "detour",
    "language_shown",
    "latest",
    "obstacles",
]
