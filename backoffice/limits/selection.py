"""Which of the register's rows an officer asks for, and in which order."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import QuerySet

from backoffice.limits import figures, register
from backoffice.limits.figures import Filler
from backoffice.limits.register import Row
from backoffice.search import players_matching
from casino.models import Player
from responsible_gaming.models import Attempt, Case, Limit
from responsible_gaming.periods import Period, day_of

NEAR_PERCENT = 80
YOUNG = 25
LATELY = timedelta(days=7)

_TIME = Limit.Kind.TIME.value
_KINDS, _PERIODS = (
    {value: place for place, value in enumerate(each.values)} for each in (Limit.Kind, Period)
)

Test = Callable[[Row], bool]


def _is_near(now: datetime) -> Test:
    return lambda row: (row.percent or 0) >= NEAR_PERCENT


def _was_refused(now: datetime) -> Test:
    """By a limit of the row's kind. A refusal does not record the period."""
    attempts = Attempt.objects.filter(at__gte=now - LATELY)
    refused = set(attempts.values_list("player", "code").distinct())
    return lambda row: (row.player_id, f"{row.kind}_limit") in refused


def _has_case(now: datetime) -> Test:
    players = set(Case.objects.filter(closed_at=None).values_list("player", flat=True))
    return lambda row: row.player_id in players


def _is_due(now: datetime) -> Test:
    """One that was never reviewed is due."""
    today = day_of(now)
    return lambda row: row.next_review_on is None or row.next_review_on <= today


class Condition(NamedTuple):
    label: str
    test_at: Callable[[datetime], Test]
    needs: Filler | None = None


CONDITIONS = {
    "near": Condition(f"{NEAR_PERCENT}% used or more", _is_near, figures.add_use),
    "refused": Condition("Refused lately", _was_refused),
    "pending": Condition("Pending increase", lambda now: attrgetter("is_pending")),
    "capped": Condition("Capped", lambda now: lambda row: row.cap is not None),
    "young": Condition(f"Under {YOUNG}", lambda now: lambda row: row.age < YOUNG),
    "case": Condition("Open case", _has_case),
    "due": Condition("Review due", _is_due, figures.add_next_review),
    "contact": Condition(
        "To contact", lambda now: attrgetter("awaits_contact"), figures.add_next_review
    ),
}


class Order(NamedTuple):
    value: Callable[[Row], Any]
    """Rows without one come last, whichever way the list runs."""
    needs: Filler | None = None
    is_amount: bool = False
    """Minutes are not compared with money: they follow it."""


ORDERS = {
    "player": Order(lambda row: str(row.player).casefold(), figures.add_player),
    "age": Order(attrgetter("age")),
    "limit": Order(lambda row: (_KINDS[row.kind], _PERIODS[row.period])),
    "amount": Order(attrgetter("amount"), is_amount=True),
    "cap": Order(attrgetter("cap"), is_amount=True),
    "used": Order(attrgetter("used"), figures.add_use, is_amount=True),
    "percent": Order(attrgetter("percent"), figures.add_use),
    "pending": Order(
        lambda row: (row.wanted is None, row.wanted) if row.is_pending else None, is_amount=True
    ),
    "changed": Order(attrgetter("changed_at"), figures.add_last_change),
    "deposited": Order(attrgetter("deposited"), figures.add_deposits),
    "net": Order(attrgetter("net"), figures.add_net),
    "markers": Order(lambda row: len(row.markers), figures.add_markers),
    "review": Order(lambda row: row.review and row.review.at, figures.add_review),
}


@dataclass(frozen=True, kw_only=True)
class Selection:
    """Every part that is given has to hold."""

    no_limit: bool = False
    """List the players who have none, instead of the limits."""
    q: str = ""
    kind: str = ""
    period: str = ""
    above: int | None = None
    """Of what is in force: minutes if the kind is time, and otherwise cents."""
    only: Collection[str] = ()
    """Names of `CONDITIONS`."""
    sort: str = ""
    """A name of `ORDERS`, with a minus for the highest first."""

    @property
    def order(self) -> str:
        return self.sort or ("-deposited" if self.no_limit else "-percent")

    def rows(self, now: datetime) -> list[Row]:
        """With only the figures that choosing them took. `figures.add_all` gives the others."""
        rows = list(filter(self._has_terms, self._candidates(now)))
        filled: set[Filler] = set()

        def fill(needs: Filler | None) -> None:
            if needs and needs not in filled:
                needs(rows, now)
                filled.add(needs)

        # Those that need no figure come first, and leave fewer rows to measure.
        chosen = sorted((CONDITIONS[name] for name in self.only), key=lambda each: bool(each.needs))
        for condition in chosen:
            fill(condition.needs)
            rows = list(filter(condition.test_at(now), rows))
        order = ORDERS[self.order.removeprefix("-")]
        fill(order.needs)
        return _sorted(rows, order, highest_first=self.order.startswith("-"))

    def _candidates(self, now: datetime) -> list[Row]:
        players: QuerySet[Player] = register.open_accounts()
        if self.q:
            players = players.filter(pk__in=players_matching(self.q))
        if self.no_limit:
            return register.rows_without_limit(players, now, kind=self.kind, period=self.period)
        return register.rows_in_force(players, now)

    def _has_terms(self, row: Row) -> bool:
        if self.kind not in ("", row.kind) or self.period not in ("", row.period):
            return False
        if self.above is None:
            return True
        most = row.in_force
        return (row.kind == _TIME) == (self.kind == _TIME) and (most is None or most > self.above)


def _sorted(rows: list[Row], order: Order, *, highest_first: bool) -> list[Row]:
    """It makes no tuple for a row: so many would set off Python's garbage collector."""
    rows.sort(key=lambda row: _KINDS[row.kind] * len(_PERIODS) + _PERIODS[row.period])
    rows.sort(key=attrgetter("player_id"))
    values = {row: value for row in rows if (value := order.value(row)) is not None}
    known = sorted(values, key=values.__getitem__, reverse=highest_first)
    if order.is_amount:
        known.sort(key=lambda row: row.kind == _TIME)
    return known + [row for row in rows if row not in values]
