"""Keeping bank account numbers, and any text that may hold one, out of the database in clear."""

import hashlib
import hmac
import re

from casino import keys

__all__ = [
    "compact",
    "digest",
    "digest_of_file",
    "fingerprint",
    "hide_digits",
    "hide_numbers",
    "masked",
    "seal",
    "unseal",
]

_PURPOSE = "bank"
_DATE = r"20\d\d-?[01]\d-?[0-3]\d|\d\d?[./]\d\d?[./]\d{4}"
_LONG_NUMBER = re.compile(rf"({_DATE})(?!\d)|\d(?:[ ./-]?\d){{6,}}")


def seal(text: str) -> str:
    """Encrypt it. Empty stays empty, so a query can tell what is missing or erased."""
    return text and keys.encrypt(text, purpose=_PURPOSE)


def unseal(sealed: str) -> str:
    return sealed and keys.decrypt(sealed, purpose=_PURPOSE)


def digest(*facts: object) -> str:
    """Keyed, so that nobody with the database alone can try guesses against it."""
    return hmac.digest(keys.key("bank-fingerprint"), ascii(facts).encode(), "sha256").hex()


def digest_of_file(content: bytes) -> str:
    return digest("file", hashlib.sha256(content).hexdigest())


def compact(text: str) -> str:
    """Its letters and digits, in upper case."""
    return re.sub(r"[\W_]", "", text).upper()


def fingerprint(account: str) -> str:
    """The same for one number however it is spaced, and empty for none."""
    return compact(account) and digest("account", compact(account))


def masked(account: str) -> str:
    return compact(account) and f"••••{compact(account)[-4:]}"


def hide_numbers(text: str) -> str:
    """The text with each long number masked, dates apart: fit for a log, or for any role."""
    return _LONG_NUMBER.sub(lambda found: found[1] or masked(found[0]), text)


def hide_digits(text: str) -> str:
    """For a bank's text, which may break an account's number up anywhere."""
    return re.sub(r"\d", "•", text)
