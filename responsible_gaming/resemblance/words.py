"""How one word of a name can stand for another: respelt, mistyped or shortened."""

import re
from functools import cache, lru_cache, reduce

from nicknames import NickNamer
from rapidfuzz.distance import OSA, Levenshtein

from casino.accounts.names import folded, spellings

# Where the usual ways of writing a name in Latin letters differ. The order matters.
_SAME_SOUND = [
    (r"([aou])e", r"\1"),
    (r"ou|oo", "u"),
    (r"ts?ch|cz", "ch"),
    (r"sch|sz", "sh"),
    (r"kh", "h"),
    (r"ph", "f"),
    (r"th", "t"),
    (r"x", "ks"),
    (r"ck|q|c(?![eihy])", "k"),
    (r"w|(?<=[eo])ff$", "v"),
    (r"ee|[jy]", "i"),
    (r"^ie", "e"),
    (r"^mak", "mk"),
    (r"(.)\1+", r"\1"),
]
_LONG = 6
_SHORTEST_FORM = 3

# `nicknames` has the English ones.
_OTHER_FORMS = {
    "aleksandr": "sasha",
    "aleksandra": "sasha ola",
    "dmitri": "dima",
    "ekaterina": "katya",
    "francisco": "paco pancho",
    "giuseppe": "beppe peppe",
    "ignacio": "nacho",
    "johannes": "hans hannes",
    "jose": "pepe",
    "josef": "sepp",
    "katarzyna": "kasia",
    "lars": "lasse",
    "malgorzata": "gosia",
    "mikhail": "misha",
    "muhammad": "mohamed mohammad muhammed mohd",
    "mohamed": "mohd",
    "natalia": "natasha",
    "nikolaus": "klaus",
    "yusuf": "youssef",
}


@lru_cache(maxsize=1024)
def sound(word: str) -> str:
    """One spelling for "Jürgen" and "Juergen", or for "Tchaikovsky" and "Чайковский"."""
    return reduce(lambda text, rule: re.sub(rule[0], rule[1], text), _SAME_SOUND, folded(word))


def is_initial(word: str) -> bool:
    return len(folded(word)) == 1


def are_same(one: str, other: str) -> bool:
    if spellings(one) & spellings(other):
        return True
    return not (is_initial(one) or is_initial(other)) and sound(one) == sound(other)


def are_a_slip_apart(one: str, other: str) -> bool:
    """One letter is added, dropped or changed, or two are swapped."""
    if is_initial(one) or is_initial(other):
        return False
    # Amy and May are two names, and no slip.
    distance = Levenshtein.distance if {folded(one), folded(other)} <= _known() else OSA.distance
    pairs = [(ours, theirs) for ours in spellings(one) for theirs in spellings(other)]
    # Short names sound too much alike: Emma would be a slip from Eva.
    if min(len(sound(one)), len(sound(other))) >= _LONG:
        pairs.append((sound(one), sound(other)))
    return any(distance(ours, theirs) <= 1 for ours, theirs in pairs)


def is_short_for(short: str, full: str) -> bool:
    """A given name's familiar form, or its start where that is not a full name itself."""
    if (sound(short), sound(full)) in _other_forms():
        return True
    short, full = folded(short), folded(full)
    forms = _english_forms()
    if short in forms.get(full, ()):
        return True
    are_both_names = short in forms and full in forms
    is_start = len(short) >= _SHORTEST_FORM and full.startswith(short)
    sounds_so = len(sound(short)) > _SHORTEST_FORM and sound(full).startswith(sound(short))
    return (is_start or sounds_so) and not are_both_names


def is_initial_of(initial: str, word: str) -> bool:
    return is_initial(initial) and folded(word).startswith(folded(initial))


@cache
def _english_forms() -> dict[str, set[str]]:
    return NickNamer().nickname_lookup


@cache
def _known() -> set[str]:
    return set(_english_forms()).union(*_english_forms().values())


@cache
def _other_forms() -> set[tuple[str, str]]:
    return {
        (sound(short), sound(full))
        for full, forms in _OTHER_FORMS.items()
        for short in forms.split()
    }
