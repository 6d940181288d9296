"""Who may sign up."""

from casino.joining.admission import (
    NotAdmitted,
    Party,
    admit,
    link_of,
    may_sign_up,
    party_of,
    present,
)

__all__ = ["NotAdmitted", "Party", "admit", "link_of", "may_sign_up", "party_of", "present"]
