"""Finding our references in what a payer wrote, and what they name."""

import re
import unicodedata
from collections.abc import Iterable

from rapidfuzz import fuzz

from wallet.bank.secrecy import compact
from wallet.models import BankReturn, Payment

__all__ = ["Named", "is_near_miss", "look_up", "references_in"]

Named = Payment | BankReturn

_AT_ONCE = 500
_NEAR = 78
"""Of 100: up to three of a reference's 14 characters are wrong, missing or swapped."""


def references_in(text: str) -> list[str]:
    """All that has a reference's form, in any case, broken up anywhere, among other words."""
    return re.findall(r"(?=(FW[A-Z0-9]{12}))", _plain(text))


def is_near_miss(reference: str, text: str) -> bool:
    plain = _plain(text).ljust(len(reference))
    return bool(fuzz.partial_ratio(reference, plain, score_cutoff=_NEAR))


def look_up(references: Iterable[str]) -> dict[str, Named]:
    """Those that are ours, each with its payment or return."""
    wanted, found = sorted(set(references)), dict[str, Named]()
    for start in range(0, len(wanted), _AT_ONCE):
        some = wanted[start : start + _AT_ONCE]
        for model in (Payment, BankReturn):
            named = model.objects.filter(reference__in=some).select_related("player")
            found |= {each.reference: each for each in named}
    return found


def _plain(text: str) -> str:
    return compact(unicodedata.normalize("NFKC", text))
