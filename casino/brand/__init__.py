"""The site's name and looks. Staff change them through `backoffice.brand`."""

from casino.brand.current import (
    locked_profile,
    profile,
    profile_for,
    reply_to,
    sender,
    site_name,
    subject_prefix,
)

__all__ = [
    "locked_profile",
    "profile",
    "profile_for",
    "reply_to",
    "sender",
    "site_name",
    "subject_prefix",
]
