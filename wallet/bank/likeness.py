"""Whether two accounts, or two descriptions, may be the same one as two formats write it."""

import re

from anyascii import anyascii

from wallet.bank.secrecy import compact

__all__ = ["may_be_one_account", "share_a_word"]


def may_be_one_account(one: str, other: str) -> bool:
    """One may be an IBAN, and the other the national number that it holds."""
    return _own_digits(one) in compact(other) or _own_digits(other) in compact(one)


def share_a_word(one: str, other: str) -> bool:
    """Banks cut words short, wrap them, and spell ü as u or ue: three letters in a row will do."""
    words = re.findall(r"[A-Z0-9]{3,}", anyascii(one).upper())
    letters = compact(anyascii(other))
    return any(word[:3] in letters or word[-3:] in letters for word in words)


def _own_digits(account: str) -> str:
    runs: list[str] = re.findall(r"\d{4,}", account.replace(" ", ""))
    return runs[-1].lstrip("0") if runs else compact(account)
