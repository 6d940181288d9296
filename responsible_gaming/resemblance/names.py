"""Whether two names may be one person's.

Their parts are paired off in any order. Enough must agree, and none may contradict: one person
leaves parts out, whereas twins and strangers each have a part where the other has another.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from casino.accounts.names import folded, words
from responsible_gaming.resemblance import words as word

_TITLES = {"dr", "prof", "mr", "mrs", "ms", "miss", "jr", "sr", "fnu", "lnu"}
"""With what passports write for a first or last name that is unknown."""
_PARTICLES = {
    *("af", "al", "bin", "binti", "d", "da", "das", "de", "del", "della", "den", "der", "di"),
    *("do", "dos", "du", "el", "la", "le", "o", "ten", "ter", "van", "von", "y", "zu"),
}
_MOST_PARTS = 6
_MOST_JOINED = 3


class Name(NamedTuple):
    given: str
    family: str = ""


@dataclass(frozen=True)
class _Part:
    text: str
    is_family: bool
    place: int
    """Within the given names, or within the family names."""
    is_particle: bool


_Run = tuple[_Part, ...]


class _Likeness(Enum):
    """From the closest, which is the order in which parts are paired."""

    SAME = auto()
    SLIP = auto()
    SHORT = auto()
    INITIAL = auto()


_WEIGHTS = {_Likeness.SAME: 3, _Likeness.SLIP: 2, _Likeness.SHORT: 2, _Likeness.INITIAL: 1}
_ENOUGH = 4
"""More than any one part weighs: a whole part and an initial, or two that nearly agree."""


def names_resemble(one: Name | str, other: Name | str) -> bool:
    """In a name that does not say which is the family's, that is taken to be the last word."""
    ours, theirs = _parts(one), _parts(other)
    if _joined_from_each_part(ours) & _joined_from_each_part(theirs):
        return True
    pairs = _pair_off(ours, theirs)
    likenesses = [likeness for likeness, _, _ in pairs]
    if likenesses.count(_Likeness.SLIP) > 1:
        return False
    our_rest = _fields_with_more(ours, [run for _, run, _ in pairs])
    their_rest = _fields_with_more(theirs, [run for _, _, run in pairs])
    if likenesses in ([_Likeness.SAME], [_Likeness.SLIP]) and not our_rest and not their_rest:
        return True  # a person with one name
    return not our_rest & their_rest and sum(_weight(*pair) for pair in pairs) >= _ENOUGH


def _parts(name: Name | str) -> list[_Part]:
    given, family = Name(name) if isinstance(name, str) else name
    if folded(family) == folded(given):  # one name, given to a form that wanted two
        family = ""
    if not words(family):
        given, _, family = " ".join(given.split()).rpartition(" ")
    parts = []
    for is_family, field in ((False, given), (True, family)):
        texts = [each for each in words(field) if folded(each) not in _TITLES][:_MOST_PARTS]
        for place, text in enumerate(texts):
            is_particle = is_family and place < len(texts) - 1 and folded(text) in _PARTICLES
            parts.append(_Part(text, is_family, place, is_particle))
    return parts


def _joined_from_each_part(parts: list[_Part]) -> set[str]:
    """For scripts and forms that write a name without spaces, in either order."""
    return {folded(_text((*parts[start:], *parts[:start]))) for start in range(len(parts))}


def _pair_off(ours: list[_Part], theirs: list[_Part]) -> list[tuple[_Likeness, _Run, _Run]]:
    pairs = []
    our_paired: set[_Part] = set()
    their_paired: set[_Part] = set()
    for likeness, left, right in product(_Likeness, _runs(ours), _runs(theirs)):
        is_free = our_paired.isdisjoint(left) and their_paired.isdisjoint(right)
        if is_free and _are_alike(likeness, left, right):
            pairs.append((likeness, left, right))
            our_paired.update(left)
            their_paired.update(right)
    return pairs


def _runs(parts: list[_Part]) -> Iterator[_Run]:
    """Each part, and then neighbours that may be written as one, like "Van der Berg"."""
    for length in range(1, _MOST_JOINED + 1):
        for start in range(len(parts) - length + 1):
            run = tuple(parts[start : start + length])
            if not all(part.is_particle for part in run):
                yield run


def _are_alike(likeness: _Likeness, left: _Run, right: _Run) -> bool:
    one, other = _text(left), _text(right)
    if likeness is _Likeness.SAME:
        return word.are_same(one, other)
    if likeness is _Likeness.SLIP:
        has_initial = any(word.is_initial(part.text) for part in left + right)
        return (
            1 in (len(left), len(right)) and not has_initial and word.are_a_slip_apart(one, other)
        )
    if len(left) > 1 or len(right) > 1:
        return False
    if likeness is _Likeness.INITIAL:
        return word.is_initial_of(one, other) or word.is_initial_of(other, one)
    are_family = left[0].is_family and right[0].is_family
    return not are_family and (word.is_short_for(one, other) or word.is_short_for(other, one))


def _weight(likeness: _Likeness, left: _Run, right: _Run) -> int:
    if word.is_initial(_text(left)) or word.is_initial(_text(right)):
        # A middle initial says nothing: Anna M. Berg is neither Maria Berg nor Anna Meyer.
        is_middle = any(part.place and not part.is_family for part in left + right)
        return 0 if is_middle else _WEIGHTS[_Likeness.INITIAL]
    return _WEIGHTS[likeness]


def _fields_with_more(parts: list[_Part], paired: list[_Run]) -> set[bool]:
    """Where parts are left over: among the family names (True), the given names, or both."""
    rest = set(parts).difference(*paired)
    return {part.is_family for part in rest if not part.is_particle}


def _text(run: _Run) -> str:
    return "".join(part.text for part in run)
