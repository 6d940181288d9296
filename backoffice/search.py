"""Finding players by whatever staff have to hand."""

import re
from contextlib import suppress
from datetime import date, datetime
from uuid import UUID

from django.db.models import Q, QuerySet

from casino.accounts.names import spellings
from casino.models import Player
from fairness.models import Round

_DATES = ("%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y")
_MOST_WORDS = 6


def players_matching(term: str) -> QuerySet[Player]:
    """By name or address in any spelling, by birth date, or by a player's or round's id."""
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
        anywhere = Q(email__icontains=word)
        for spelling in spellings(word):
            anywhere |= Q(searchable_name__contains=spelling)
        found &= anywhere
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
