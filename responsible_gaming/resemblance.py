"""When two addresses or two names may be one person's. No Django here."""

import re
import unicodedata
from collections import Counter
from itertools import permutations

# Letters whose stroke or ligature Unicode does not treat as an accent.
_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ı": "i", "æ": "ae", "œ": "oe"}
)
_MOST_TO_REORDER = 4


def mailbox(email: str) -> str:
    local, _, domain = email.lower().rpartition("@")
    return f"{local.partition('+')[0].replace('.', '')}@{domain}"


def names_resemble(one: str, other: str) -> bool:
    """They differ by nothing but case, accents, spacing, order and at most one letter."""
    ours, theirs = _words(one), _words(other)
    if _within_one_letter("".join(ours), "".join(theirs)):
        return True
    only_ours, only_theirs = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    if max(only_ours.total(), only_theirs.total()) > _MOST_TO_REORDER:
        return False
    return any(
        _within_one_letter("".join(left), "".join(right))
        for left in permutations(only_ours.elements())
        for right in permutations(only_theirs.elements())
    )


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    visible = (each for each in letters if unicodedata.category(each) not in ("Mn", "Cf"))
    return re.findall(r"[^\W_]+", "".join(visible))


def _within_one_letter(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    same = next((n for n, letter in enumerate(short) if letter != long[n]), len(short))
    return long[same + 1 :] == short[same + (len(short) == len(long)) :]
