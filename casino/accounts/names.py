"""Folding a person's name to plain letters, for the desk's search and for identity matching."""

import re
import unicodedata

from anyascii import anyascii

__all__ = ["folded", "searchable", "spellings", "words"]

# How passports, and keyboards without these letters, write them.
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa", "đ": "dj"})
_WORD_BREAKS = ("P", "Z")


def folded(text: str) -> str:
    """Lower-case ASCII letters and digits alone: "O’Dowd" is "odowd", and "Юрий" is "yuriy"."""
    return re.sub(r"[^a-z0-9]", "", anyascii(unicodedata.normalize("NFKC", text)).lower())


def spellings(text: str) -> set[str]:
    """The text folded, with its accents dropped and spelt out: "moller" and "moeller"."""
    spelt_out = unicodedata.normalize("NFKC", text).lower().translate(_SPELT_OUT)
    return {folded(text), folded(spelt_out)} - {""}


def words(name: str) -> list[str]:
    """The parts of a name as they were written, between spaces and punctuation."""
    spaced = (" " if unicodedata.category(each).startswith(_WORD_BREAKS) else each for each in name)
    return [word for word in "".join(spaced).split() if folded(word)]


def searchable(*names: str) -> str:
    """Every spelling of the names, as one text in which a search looks for its own."""
    return " ".join(spelling for name in names for spelling in sorted(spellings(name)))
