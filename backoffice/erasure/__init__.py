"""Erasing the personal details of a closed account.

`blockers` lists what stands in the way, and `details` what goes. Add a line to either for a new
kind of record. Typed text in an append-only row needs only be a
`casino.privacy.mentions.MentioningText`.
"""

from backoffice.erasure.blockers import blockers_of, erasable_from
from backoffice.erasure.details import erase

__all__ = ["blockers_of", "erasable_from", "erase"]
