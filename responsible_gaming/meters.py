"""How much a player has deposited, staked, lost and played in the day, week and month.

The spin, the player's page and staff's lists all measure here. A meter does not depend on which
limits are set, so it also measures a limit that has no row of its own.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import NamedTuple

from django.db.models import Q, Sum

from casino.models import Player
from casino.money import Cents
from casino.sql import Read, Row, among_ids, first_row, record_from, rows
from responsible_gaming import sql
from responsible_gaming.activity import plays_during
from responsible_gaming.models import Limit, PlaySession
from responsible_gaming.models.sessions import played_within
from responsible_gaming.periods import Period, Span, span_of
from responsible_gaming.play_sessions import time_played
from responsible_gaming.wording import MINUTE
from wallet.ledger import wallet_before
from wallet.models import Payment
from wallet.payments import counted_at, is_counted

Kind = Limit.Kind
Spans = Mapping[str, Span]

_PERIODS = Period.values


class Totals(NamedTuple):
    """A wallet's running totals."""

    staked: Cents = 0
    returned: Cents = 0

    def staked_since(self, opening: "Totals") -> Cents:
        return self.staked - opening.staked

    def lost_since(self, opening: "Totals") -> Cents:
        return self.staked_since(opening) - (self.returned - opening.returned)


@dataclass(frozen=True, slots=True)
class Meter:
    """One player's readings at one moment. The mappings are by period."""

    now: datetime
    spans: Spans
    totals: Totals
    opening: Mapping[str, Totals]
    """The totals as each period began."""
    played: Mapping[str, timedelta]
    deposited: Callable[[], Mapping[str, Cents]]
    """Read when first called, since a spin has no need of it."""
    latest: PlaySession | None = None

    def used(self, kind: str, period: str) -> int:
        """In cents, or in whole minutes for `time`."""
        if kind == Kind.DEPOSIT:
            return self.deposited().get(period, 0)
        if kind == Kind.TIME:
            return self.played[period] // MINUTE
        since = self.totals.lost_since if kind == Kind.LOSS else self.totals.staked_since
        return since(self.opening[period])

    def needed(self, kind: str, period: str, amount: Cents) -> int:
        """How much of a limit must be left for a deposit or stake of this amount, made now.

        A spin within a session turns the pause before it into play. It needs those minutes, and
        never less than one, so that a limit that has been reached refuses it.
        """
        if kind != Kind.TIME:
            return amount
        played = self.played[period]
        if self.latest and self.latest.is_active(self.now):
            played += self.spans[period].overlap(self.latest.last_spin_at, self.now)
        return max(1, played // MINUTE - self.used(kind, period))


def meter_of(player: Player, now: datetime) -> Meter:
    spans = spans_at(now)
    if not (row := first_row(*meter_read(player, now))):
        raise Player.DoesNotExist
    return _meter(row, now, spans, cache(partial(deposits_in, spans, [player.pk], now)))


def meter_read(player: Player, now: datetime) -> Read:
    """What `meter_of` reads, for `casino.sql.batched`."""
    return (sql.METER, *(span.start for span in spans_at(now).values()), player.pk)


def meters_of(player_ids: Iterable[int], now: datetime) -> dict[int, Meter]:
    """By player's id, in two queries however many they are."""
    ids, spans = list(player_ids), spans_at(now)
    deposits = cache(partial(deposits_in, spans, ids, now))
    found = rows(sql.METERS, *(span.start for span in spans.values()), json.dumps(ids))
    return {row[0]: _meter(row, now, spans, deposits) for row in found}


def used_by(limits: Sequence[tuple[int, str, str]], now: datetime) -> list[int]:
    """`Meter.used` of each player's id, kind and period, in nine queries however many they are.

    For the register, which asks about tens of thousands. It takes the readings as a meter does,
    but makes no meter, and reads nothing of a player who was idle in the period.
    """
    asked: dict[str, dict[str, list[int]]] = {period: defaultdict(list) for period in _PERIODS}
    for id, kind, period in limits:
        asked[period][kind].append(id)
    used = {period: _used_in(period, ids, now) for period, ids in asked.items()}
    return [used[period][kind].get(id, 0) for id, kind, period in limits]


def meter_before(player: Player, moment: datetime) -> Meter:
    """The readings just before a past moment, from the history and not the present state.

    It is the twin of `meter_of`, as `counted_at` is of `is_counted`, and counts a deposit unless it
    is known to have failed. `tests/responsible_gaming/test_twins.py` ties them.
    """
    spans = spans_at(moment)
    last_round = player.rounds.filter(played_at__lt=moment).order_by("played_at").last()
    since = min(span.start for span in spans.values())
    plays = plays_during(player, Span(since, last_round.played_at)) if last_round else []
    asked = player.payments.filter(kind=Payment.Kind.DEPOSIT, created_at__range=(since, moment))

    def totals(before: datetime) -> Totals:
        wallet = wallet_before(player, before)
        return Totals(wallet.total_staked, wallet.total_returned)

    def deposited(span: Span) -> Cents:
        in_span = (each for each in asked if each.created_at >= span.start)
        return sum(each.amount for each in in_span if counted_at(each, moment))

    return Meter(
        now=moment,
        spans=spans,
        totals=totals(moment),
        opening={period: totals(span.start) for period, span in spans.items()},
        played={
            period: sum((span.overlap(*play) for play in plays), timedelta())
            for period, span in spans.items()
        },
        deposited=lambda: {period: deposited(span) for period, span in spans.items()},
    )


def spans_at(moment: datetime) -> Spans:
    return {period: span_of(period, moment) for period in _PERIODS}


def deposits_in(
    spans: Spans, player_ids: list[int], now: datetime
) -> Mapping[int, Mapping[str, Cents]]:
    """What counts towards a deposit limit, by player's id and then by the name of the span."""
    sums = {
        name: Sum("amount", filter=Q(created_at__gte=start, created_at__lt=end), default=0)
        for name, (start, end) in spans.items()
    }
    counted = Payment.objects.filter(
        is_counted(now),
        player__in=among_ids(player_ids),
        created_at__gte=min(span.start for span in spans.values()),
    )
    found = counted.values_list("player").annotate(**sums)
    return defaultdict(
        dict, {pk: dict(zip(spans, map(int, amounts), strict=True)) for pk, *amounts in found}
    )


def _meter(
    row: Row,
    now: datetime,
    spans: Spans,
    deposits: Callable[[], Mapping[int, Mapping[str, Cents]]],
) -> Meter:
    player_id, session = row[0], row[5:]
    totals, *opening = _totals_in(row[1:5])
    latest = record_from(PlaySession, session) if session[0] else None
    return Meter(
        now=now,
        spans=spans,
        totals=totals,
        opening=dict(zip(spans, opening, strict=True)),
        played=_played(latest, spans),
        deposited=lambda: deposits()[player_id],
        latest=latest,
    )


def _used_in(period: str, ids: Mapping[str, list[int]], now: datetime) -> dict[str, dict[int, int]]:
    """By kind, as `ids` are, and then by player's id. Idle players are left out."""
    span = span_of(period, now)
    deposits = deposits_in({period: span}, ids[Kind.DEPOSIT], now)
    staking = json.dumps(ids[Kind.LOSS] + ids[Kind.WAGER])
    moved = rows(sql.TOTALS_IF_MOVED, span.start, span.start, staking)
    ends = _totals_in([column for row in moved for column in row[1:]])
    staked, lost = {}, {}
    for row, present, opening in zip(moved, ends, ends, strict=True):
        staked[row[0]], lost[row[0]] = present.staked_since(opening), present.lost_since(opening)
    sessions = rows(sql.PLAYED_SINCE[period], span.start, json.dumps(ids[Kind.TIME]))
    return {
        Kind.DEPOSIT: {id: sums[period] for id, sums in deposits.items()},
        Kind.WAGER: staked,
        Kind.LOSS: lost,
        Kind.TIME: {id: played_within(span, *latest) // MINUTE for id, *latest in sessions},
    }


def _totals_in(columns: Sequence[str | None]) -> Iterator[Totals]:
    """Read as one flat list, since a call of the parser, or a list, costs more than two numbers."""
    together = ",".join([each.strip("[]") if each else "0,0" for each in columns])
    numbers = iter(json.loads(f"[{together}]"))
    return map(Totals, numbers, numbers)


def _played(latest: PlaySession | None, spans: Spans) -> dict[str, timedelta]:
    return {period: time_played(latest, period, span) for period, span in spans.items()}
