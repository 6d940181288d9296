"""The site's name and looks. Staff change them through `backoffice.brand`."""

from casino.brand.current import (
    NAME_READ,
    locked_profile,
    profile,
    profile_for,
    reply_to,
    sender,
    site_name,
    subject_prefix,
)

__all__ = [
    "NAME_READ",
    "locked_profile",
    "profile",
    "profile_for",
    "reply_to",
    "sender",
    "site_name",
    "subject_prefix",
]
