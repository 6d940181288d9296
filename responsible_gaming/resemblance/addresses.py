"""One key for all the spellings of an e-mail address."""

import re
from contextlib import suppress

import idna

# Only domains that deliver one name to one inbox. Hotmail's and Outlook's are different people's.
# Keys are stored, so a change here needs a migration that adds the new ones.
_ALIASES = {
    "gmail.com": "googlemail.com",
    "icloud.com": "me.com mac.com",
    "proton.me": "protonmail.com protonmail.ch pm.me",
    "yandex.ru": "ya.ru yandex.com yandex.by yandex.kz yandex.ua yandex.com.tr",
    "zoho.com": "zohomail.com",
}
_MAIN_DOMAIN = {alias: main for main, aliases in _ALIASES.items() for alias in aliases.split()}
_ALSO_IGNORED = {"proton.me": "-_", "yandex.ru": "-"}
_LONGEST = 254


def mailbox(email: str) -> str:
    """The address without case, dots, quotes or a tag, at its domain's main ASCII spelling."""
    local, _, domain = email.lower().rpartition("@")
    with suppress(UnicodeError):  # an address literal, say, which has no other spelling
        domain = idna.encode(domain, uts46=True).decode()
    domain = domain.removesuffix(".")
    domain = _MAIN_DOMAIN.get(domain, domain)
    ignored = re.escape('."\\' + _ALSO_IGNORED.get(domain, ""))
    key = re.sub(f"[{ignored}]", "", local.partition("+")[0]) + f"@{domain}"
    return key[:_LONGEST]  # a domain can be longer in ASCII than as it was typed
