"""The caps for everyone as they stand, and the facts about a player that decide which bind."""

from datetime import datetime
from typing import Any

from casino.models import Player
from casino.sql import Read, Row, first_row, rows_in
from responsible_gaming import sql
from responsible_gaming.models import Check, SiteCap
from responsible_gaming.periods import day_of
from responsible_gaming.site_caps.rules import Binding, binding

_COLUMNS = ("group", "under_age", "kind", "period", "amount")


def caps_on(player: Player, now: datetime) -> Binding:
    caps, born, *check = _row_of(player, now)
    if not (in_force := _caps_in(caps)):
        return {}
    return binding(in_force, born=born, is_checked=_is_valid(check, now), on=day_of(now))


def is_identified(player: Player, now: datetime) -> bool:
    """Whether the latest check of the player's identity passed, and has not expired."""
    return _is_valid(list(_row_of(player, now)[2:]), now)


def caps_read(player: Player, now: datetime) -> Read:
    """What `caps_on` and `is_identified` read, for `casino.sql.batched`."""
    return (sql.CAPS_AND_CHECK, now, player.pk)


def caps_in_force(now: datetime) -> list[SiteCap]:
    """Unsaved, and with no more than their terms."""
    (caps,) = first_row(sql.SITE_CAPS, now) or (None,)
    return _caps_in(caps)


def _row_of(player: Player, now: datetime) -> Row:
    if not (row := first_row(*caps_read(player, now))):
        raise Player.DoesNotExist
    return row


def _caps_in(column: str | None) -> list[SiteCap]:
    return [SiteCap(**dict(zip(_COLUMNS, row, strict=True))) for row in rows_in(column)]


def _is_valid(check: list[Any], now: datetime) -> bool:
    result, expires_at = check
    return result is not None and Check(result=result, expires_at=expires_at).is_valid(now)
