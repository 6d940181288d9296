"""The bank's side of reconciliation: what its statements say, against what became of each line."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery, Sum

from backoffice.one_moment import one_moment
from backoffice.reconciliation import moments_of
from wallet.bank.gaps import Gap, gaps
from wallet.bank.review import waiting_lines
from wallet.bank.verdicts import ACCOUNT_FOR
from wallet.models import (
    BankLine,
    BankReturn,
    BankStatement,
    LineDecision,
    Payment,
    StatementImport,
)

__all__ = ["BankSide", "bank_side", "unfinished_imports", "with_state"]

NEARBY = timedelta(days=31)
"""A gap, or a statement that does not add up, is shown for the days around it too."""


class Sums(NamedTuple):
    label: str
    lines: int
    money_in: int
    money_out: int


class Waiting(NamedTuple):
    currency: str
    number: int
    amount: int


@dataclass(frozen=True, kw_only=True)
class BankSide:
    by_currency: dict[str, list[Sums]]
    """The day's lines by what became of them, and last their total."""
    statements: list[BankStatement]
    unsound: list[BankStatement]
    gaps: list[Gap]
    unfinished: list[StatementImport]
    unseen: dict[str, int]
    """What was settled by hand that day and is on no statement yet, by the kind of payment."""
    to_review: list[Waiting]
    to_send_back: list[Waiting]
    """Both as they stand now, whatever their day."""


def with_state(lines: QuerySet[BankLine]) -> QuerySet[BankLine]:
    """Adds `state`, the kind of a line's last decision, and `reason`, that of its first."""
    decisions = LineDecision.objects.filter(line=OuterRef("pk"))
    return lines.annotate(
        state=Subquery(decisions.order_by("-number").values("kind")[:1]),
        reason=Subquery(decisions.filter(number=1).values("reason")[:1]),
    )


def unfinished_imports() -> QuerySet[StatementImport]:
    """Those that are under way or were cut short, and whose file has not been imported since."""
    again = StatementImport.objects.filter(
        digest=OuterRef("digest"), finished_at__gte=OuterRef("started_at")
    )
    return StatementImport.objects.filter(
        ~Exists(again), started_at__isnull=False, finished_at=None
    )


def bank_side(day: date) -> BankSide:
    statements = BankStatement.objects.select_related("upload").order_by("last_day", "pk")
    nearby = statements.filter(first_day__lte=day + NEARBY, last_day__gte=day - NEARBY)
    returns = BankReturn.objects.filter(status=BankReturn.Status.PENDING)
    with one_moment():
        return BankSide(
            by_currency=_sums(day),
            statements=list(statements.filter(first_day__lte=day, last_day__gte=day)),
            unsound=list(nearby.filter(Q(unexplained__gt=0) | Q(unexplained__lt=0))),
            gaps=[each for each in gaps() if each.since - day <= NEARBY >= day - each.until],
            unfinished=list(unfinished_imports()),
            unseen=_unseen(day),
            to_review=_waiting(waiting_lines()),
            to_send_back=_waiting(returns),
        )


def _sums(day: date) -> dict[str, list[Sums]]:
    rows = (
        with_state(BankLine.objects.filter(booked=day))
        .values_list("currency", "state")  # type: ignore[misc]
        .annotate(
            lines=Count("pk"),
            money_in=Sum("amount", filter=Q(amount__gt=0), default=0),
            money_out=-Sum("amount", filter=Q(amount__lt=0), default=0),
        )
    )
    kinds, found = LineDecision.Kind, defaultdict(list)
    for currency, state, *figures in sorted(rows, key=lambda row: kinds.values.index(row[1])):
        found[currency].append(Sums(kinds(state).label, *map(int, figures)))
    for sums in found.values():
        _, *columns = zip(*sums, strict=True)
        sums.append(Sums("On the statements", *map(sum, columns)))
    return dict(found)


def _unseen(day: date) -> dict[str, int]:
    since, before = moments_of(day)
    seen = LineDecision.objects.filter(payment=OuterRef("pk"), kind__in=ACCOUNT_FOR)
    settled = Payment.objects.filter(
        ~Exists(seen), status=Payment.Status.COMPLETED, settled_at__gte=since, settled_at__lt=before
    )
    sums = dict(settled.values_list("kind").annotate(Sum("amount")))
    return {kind: sums.get(kind, 0) for kind in Payment.Kind.values}


def _waiting(rows: QuerySet[BankLine] | QuerySet[BankReturn]) -> list[Waiting]:
    sums = rows.values_list("currency").annotate(Count("pk"), Sum("amount")).order_by("currency")
    return [Waiting(*row) for row in sums]
