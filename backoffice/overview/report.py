"""A range of days, beside the range of the same length before it."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import pairwise

from django.utils import timezone

from backoffice.one_moment import one_moment
from backoffice.overview.days import sums_by_day
from backoffice.overview.sums import Sums
from backoffice.reconciliation import active_between, changes_by_kind, pending_at, wallets_at
from casino.days import start_of
from casino.models import Player
from casino.money import Cents
from responsible_gaming.models import Case
from wallet.models import APART_FROM_PLAY, Payment, Transfer

_DAY = timedelta(days=1)


@dataclass(frozen=True)
class Day:
    date: date
    sums: Sums
    new_players: int
    balances: Cents
    on_tables: Cents
    """Both at its end."""

    @property
    def active_players(self) -> int:
        return self.sums.active_players


@dataclass(frozen=True, kw_only=True)
class Period:
    days: list[Day]
    sums: Sums
    active_players: int
    marked_revenue: Cents
    """The part of the revenue that came from players who have an open marker now."""
    unpaid_withdrawals: Cents
    """At its end."""

    @property
    def first(self) -> date:
        return self.days[0].date

    @property
    def last(self) -> date:
        return self.days[-1].date

    @property
    def balances(self) -> Cents:
        return self.days[-1].balances

    @property
    def on_tables(self) -> Cents:
        return self.days[-1].on_tables

    @property
    def new_players(self) -> int:
        return sum(day.new_players for day in self.days)

    @property
    def owed(self) -> Cents:
        """All that belongs to players at its end."""
        return self.balances + self.on_tables + self.unpaid_withdrawals

    @property
    def marked_percent(self) -> float | None:
        """None without revenue. It passes 100 when the other players have won."""
        return 100 * self.marked_revenue / self.sums.revenue if self.sums.revenue > 0 else None


@dataclass(frozen=True)
class Overview:
    chosen: Period
    before: Period


def overview_of(first: date, last: date) -> Overview:
    """Both days are included. It reads the rounds only of days whose sums are not stored."""
    length = last - first + _DAY
    edges = [start_of(day) for day in (first - length, first, last + _DAY)]
    with one_moment():
        days = _days(first - length, last)
        marked = _marked_revenues(edges)
        before, chosen = map(_period, (days[: length.days], days[length.days :]), marked)
    return Overview(chosen, before)


def _days(first: date, last: date) -> list[Day]:
    by_day, joined = sums_by_day(last), _joined_by_day(first, last)
    earlier = [sums for day, sums in by_day.items() if day < first]
    balances = sum(sums.changes.total() for sums in earlier)
    on_tables = sum(sums.onto_tables for sums in earlier)
    days = []
    for day in map(date.fromordinal, range(first.toordinal(), last.toordinal() + 1)):
        sums = by_day.get(day) or Sums()
        balances, on_tables = balances + sums.changes.total(), on_tables + sums.onto_tables
        days.append(Day(day, sums, joined[day], balances, on_tables))
    return days


def _period(days: list[Day], marked_revenue: Cents) -> Period:
    since, before, sums = start_of(days[0].date), start_of(days[-1].date + _DAY), Sums()
    for day in days:
        sums.add(day.sums)
    return Period(
        days=days,
        sums=sums,
        active_players=active_between(since, before).count() if sums.changes else 0,
        marked_revenue=marked_revenue,
        unpaid_withdrawals=pending_at(before)[Payment.Kind.WITHDRAWAL]["amount"],
    )


def _joined_by_day(first: date, last: date) -> Counter[date]:
    joined = Player.objects.filter(
        is_staff=False, date_joined__gte=start_of(first), date_joined__lt=start_of(last + _DAY)
    )
    zone = timezone.get_default_timezone()
    return Counter(
        at.astimezone(zone).date() for at in joined.values_list("date_joined", flat=True)
    )


def _marked_revenues(edges: list[datetime]) -> list[Cents]:
    """Between each moment and the next, from the running totals in those players' wallets."""
    open_cases = Case.objects.filter(closed_at=None, markers__isnull=False)
    marked = Player.objects.filter(pk__in=open_cases.values("player"))
    cash = Transfer.objects.filter(APART_FROM_PLAY, player__in=marked)
    revenues = []
    for (since, then), (before, now) in pairwise((at, wallets_at(at, marked)) for at in edges):
        changes = changes_by_kind(cash.filter(created_at__gte=since, created_at__lt=before))
        changes[Transfer.Kind.STAKE] = then["staked"] - now["staked"]
        changes[Transfer.Kind.RETURN] = now["returned"] - then["returned"]
        revenues.append(Sums(changes, onto_tables=now["on_table"] - then["on_table"]).revenue)
    return revenues
