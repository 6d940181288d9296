"""What the check of protection reads, for any number of players in the same few queries."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from operator import attrgetter
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from casino.models import Player
from casino.money import Cents
from fairness.models import Round
from responsible_gaming.bars import Stretch, stretches_by_player
from responsible_gaming.models import LimitChange, Standing
from responsible_gaming.models.sessions import SESSION_GAP
from responsible_gaming.periods import Period, span_of
from responsible_gaming.site_caps import NO_HISTORY, CapHistory, histories_of
from wallet.models import Payment

Play = tuple[int, datetime, Cents, Cents, str]
"""A round's player, time, stake, return and id. A model would take longer to make than to check."""


class Deposit(NamedTuple):
    player_id: int
    id: UUID
    amount: Cents
    status: str
    created_at: datetime
    settled_at: datetime | None
    lapses_at: datetime | None


class Records(NamedTuple):
    """One player's, each list oldest first."""

    changes: list[LimitChange]
    stretches: list[Stretch]
    deposits: list[Deposit]
    first_rules_until: datetime | None
    site_caps: CapHistory = NO_HISTORY

    @property
    def bear_on_play(self) -> bool:
        kinds = {each.kind for each in self.changes} | {cap.kind for cap in self.site_caps.caps}
        return bool(self.stretches or kinds - {LimitChange.Kind.DEPOSIT})


NO_RECORDS = Records([], [], [], None)


@dataclass(frozen=True)
class Window:
    """What is checked. Reading begins with the week or month, from which a limit counts."""

    since: datetime | None
    before: datetime | None

    def of(self, time: str) -> dict[str, datetime]:
        first = self.since and min(span_of(each, self.since).start for each in Period.values)
        ends = {"gte": first and first - SESSION_GAP, "lt": self.before}
        return {f"{time}__{side}": end for side, end in ends.items() if end}


def records_of(players: QuerySet[Player], window: Window) -> dict[int, Records]:
    """By player's id. One who has never had a limit, a cap or a break is left out."""
    changed = LimitChange.objects.filter(player__in=players, **Window(None, window.before).of("at"))
    changes, stretches = by_player(changed.order_by("at", "id")), stretches_by_player(players)
    paid = Payment.objects.filter(player__in=players, kind=Payment.Kind.DEPOSIT)
    paid = paid.filter(**window.of("created_at")).order_by("created_at")
    deposits = by_player(map(Deposit._make, paid.values_list(*Deposit._fields)))
    standings = Standing.objects.filter(player__in=players, first_rules_until__isnull=False)
    first_rules = dict(standings.values_list("player", "first_rules_until"))
    caps = histories_of(players)
    return {
        id: Records(
            changes[id],
            stretches.get(id, []),
            deposits[id],
            first_rules.get(id),
            caps.get(id, NO_HISTORY),
        )
        for id in changes.keys() | stretches.keys() | caps.keys()
    }


def plays_in(rounds: QuerySet[Round], window: Window) -> Iterator[Play]:
    """By player, and then oldest first."""
    ordered = rounds.filter(**window.of("played_at")).order_by("player_id", "played_at")
    columns = ordered.values_list(
        "player_id", "played_at", "staked", "returned", Cast("id", TextField())
    )
    return columns.iterator(chunk_size=10_000)


def by_player(
    rows: Iterable[Any], player: Callable[[Any], int] = attrgetter("player_id")
) -> dict[int, list[Any]]:
    grouped = defaultdict(list)
    for row in rows:
        grouped[player(row)].append(row)
    return grouped
