"""Caps for everyone: which of them bind a player, now or at a past moment.

`backoffice.site_caps` changes them.
"""

from responsible_gaming.site_caps.history import NO_HISTORY, CapHistory, histories_of, history_of
from responsible_gaming.site_caps.present import caps_in_force, caps_on, caps_read, is_identified
from responsible_gaming.site_caps.rules import Binding, binding, with_site_caps
from responsible_gaming.site_caps.sentences import which_applies

__all__ = [
    "NO_HISTORY",
    "Binding",
    "CapHistory",
    "binding",
    "caps_in_force",
    "caps_on",
    "caps_read",
    "histories_of",
    "history_of",
    "is_identified",
    "which_applies",
    "with_site_caps",
]
