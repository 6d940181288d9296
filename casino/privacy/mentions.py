"""Keeping a player's name, address and birth date out of rows that can never be changed.

`MentioningText` and `MentioningJSON` read back exactly what was written. But the column holds a
mark in place of each of those details, which is itself a row of `Mention`. Erasure deletes these
rows, and a mark then reads "[erased]".
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from datetime import date
from itertools import chain
from typing import Any

from django.db import models
from django.db.models import Model, Q

from casino.models.mention import Mention
from casino.models.player import Player
from casino.signals import namesakes_wanted

ERASED = "[erased]"
DETAILS = ("first_name", "last_name", "email", "date_of_birth")

_MARK = re.compile(r"\[\[mention ([0-9]{1,18}) [0-9a-f]{16}\]\]")
_READ_AHEAD = 250
"""The rows of one page were written at about one time, so their mentions are near each other."""


def remember(player_id: int, text: str) -> Mention:
    """Count the text as one of the player's details, also once their account no longer has it."""
    known = Mention.objects.filter(player=player_id, text=text).first()
    return known or Mention.objects.create(player_id=player_id, text=text)


def spellings_of(players: Q) -> dict[int, set[str]]:
    """By player's id: each present or former detail, and each word of a name."""
    accounts = Player.objects.filter(players, erased_at=None)
    found: dict[int, set[str]] = defaultdict(set)
    for id, first, last, *others in accounts.values_list("pk", *DETAILS, "mentions__text"):
        for detail in map(str, filter(None, (f"{first} {last}".strip(), first, last, *others))):
            words = [] if "@" in detail else re.findall(r"[^\W\d_]{3,}", detail)
            found[id].update(each for each in (detail, *words) if len(each) > 1)
    return found


def pattern_of(spellings: Iterable[str]) -> re.Pattern[str]:
    """Finds any of them as whole words, in any case, and a whole name before its parts."""
    longest_first = sorted(spellings, key=len, reverse=True)
    each = (f"{_edge(text[0], '<')}{re.escape(text)}{_edge(text[-1])}" for text in longest_first)
    return re.compile("|".join(each) or "(?!)", re.IGNORECASE)


def _edge(letter: str, behind: str = "") -> str:
    """A word's boundary, unless the letter is of a script that puts no space around a name."""
    return "" if "\u0e00" <= letter < "\u1e00" or letter >= "\u2e80" else rf"(?{behind}!\w)"


def _marked(text: str, player_id: int) -> str:
    answers = namesakes_wanted.send(Player, player_id=player_id)
    players = Q(pk=player_id)
    for _, others in answers:
        players |= Q(pk__in=others)
    spellings = spellings_of(players)

    def mark(found: re.Match[str]) -> str:
        """A name that two accounts share counts as that of the one whose row this is."""
        owners = [id for id, own in spellings.items() if pattern_of(own).fullmatch(found[0])]
        return remember(player_id if player_id in owners else owners[0], found[0]).mark

    return pattern_of(chain(*spellings.values())).sub(mark, text)


class _Reader:
    """Puts the details back into the rows of one query, with one more query for a page of them."""

    def __init__(self) -> None:
        self._texts: dict[str, str] = {}
        self._read: list[range] = []

    def __call__(self, value: Any, *_: Any) -> Any:
        return _map_texts(value, lambda text, _key: _MARK.sub(self._text_of, text))

    def _text_of(self, mark: re.Match[str]) -> str:
        id = int(mark[1])
        if not any(id in each for each in self._read):
            self._read.append(near := range(id - _READ_AHEAD, id + _READ_AHEAD))
            mentions = Mention.objects.filter(pk__gte=near.start, pk__lt=near.stop)
            self._texts |= {each.mark: each.text for each in mentions}
        return self._texts.get(mark[0], ERASED)


def _map_texts(value: Any, change: Callable[[str, str], str], key: str = "") -> Any:
    if isinstance(value, dict):
        return {name: _map_texts(each, change, name) for name, each in value.items()}
    if isinstance(value, date) and key in DETAILS:
        value = value.isoformat()
    if isinstance(value, list | tuple):
        return [_map_texts(each, change, key) for each in value]
    return change(value, key) if value and isinstance(value, str) else value


class _Mentioning(models.Field[Any, Any]):
    """The row's model needs a `player_id`, as a field or a property."""

    def pre_save(self, model_instance: Model, add: bool) -> Any:
        value = super().pre_save(model_instance, add)
        if not (player_id := model_instance.player_id):  # type: ignore[attr-defined]
            return value

        def hide(text: str, key: str) -> str:
            return remember(player_id, text).mark if key in DETAILS else _marked(text, player_id)

        return _map_texts(value, hide)

    def get_db_converters(self, connection: Any) -> list[Any]:
        return [*super().get_db_converters(connection), _Reader()]

    def deconstruct(self) -> Any:
        """Migrations know only the plain field, so a backup copies the marks as they are."""
        name, _, args, options = super().deconstruct()
        return name, f"django.db.models.{self.get_internal_type()}", args, options

    def clone(self) -> Any:
        _, _, args, options = self.deconstruct()
        return getattr(models, self.get_internal_type())(*args, **options)


class MentioningText(_Mentioning, models.TextField[str, str]):
    """A `TextField` for an append-only row whose text may name its player."""


class MentioningJSON(_Mentioning, models.JSONField[Any, Any]):
    """Likewise for JSON. Any value under a key that is one of `DETAILS` counts as a detail."""
