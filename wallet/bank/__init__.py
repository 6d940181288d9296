"""Bank transfers: statements in, and payouts out."""

__all__ = [
    "amounts",
    "arrivals",
    "formats",
    "gaps",
    "importing",
    "likeness",
    "qr",
    "references",
    "repeats",
    "review",
    "secrecy",
    "settling",
    "suggestions",
    "uploads",
    "verdicts",
]
