"""Finding players by whatever staff have to hand."""

import re
import unicodedata
from collections import defaultdict
from contextlib import suppress
from datetime import date, datetime
from functools import cache
from uuid import UUID

from django.db.models import Q, QuerySet

from casino.models import Player
from fairness.models import Round

_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")
_MOST_WORDS = 6


def players_matching(term: str) -> QuerySet[Player]:
    """By name or address in any case and accents, by birth date, or by a player's or round's id."""
    players = Player.objects.filter(is_staff=False)
    if id := as_uuid(term):
        return players.filter(
            Q(public_id=id) | Q(pk__in=Round.objects.filter(pk=id).values("player"))
        )
    if days := _as_dates(term):
        return players.filter(date_of_birth__in=days)
    return players.filter(named(term))


def named(term: str) -> Q:
    """Accounts that have every word somewhere in their name or address."""
    found = Q()
    for word in term.replace(",", " ").split()[:_MOST_WORDS] or [term]:
        pattern = "".join(map(_any_spelling, unicodedata.normalize("NFC", word)))
        found &= (
            Q(first_name__iregex=pattern) | Q(last_name__iregex=pattern) | Q(email__icontains=word)
        )
    return found


def as_uuid(term: str) -> UUID | None:
    try:
        return UUID(term.strip())
    except ValueError:
        return None


def _as_dates(term: str) -> list[date]:
    """Both readings of 01/02/1990, since a search loses nothing by finding two."""
    slashed = re.sub(r"[.-]", "/", term)
    readings = [(term, form) for form in _DATES] + [(slashed, "%d/%m/%Y"), (slashed, "%m/%d/%Y")]
    days = []
    for text, form in readings:
        with suppress(ValueError):
            days.append(datetime.strptime(text, form).date())  # noqa: DTZ007 (only the day)
    return days


def _any_spelling(letter: str) -> str:
    # Neither database ignores accents as it comes, but both have regular expressions.
    spellings = _spellings().get(_plain(letter))
    return f"[{spellings}]" if spellings else re.escape(letter)


def _plain(letter: str) -> str:
    bare = unicodedata.normalize("NFD", letter)[0].lower()
    return bare.translate(str.maketrans("øłđı", "oldi"))


@cache
def _spellings() -> dict[str, str]:
    found: dict[str, str] = defaultdict(str)
    for letter in map(chr, (*range(0x41, 0x250), *range(0x1E00, 0x1F00))):
        if letter.isalpha():
            found[_plain(letter)] += letter
    return dict(found)
