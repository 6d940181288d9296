"""What a new line means for the payment that it names."""

from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from wallet.bank.formats import Line
from wallet.bank.references import Named
from wallet.models import BankLine, BankReturn, LineDecision, Payment
from wallet.refusals import CannotSettle

__all__ = ["ACCOUNT_FOR", "Outcome", "Verdict", "awaits_line", "is_its_line", "judge"]

Kind, Reason = LineDecision.Kind, LineDecision.Reason

BOOKED_WITHIN: dict[str, timedelta] = {
    Payment.Status.COMPLETED: timedelta(days=14),
    Payment.Status.REJECTED: timedelta(days=90),  # staff may reject one long after it lapsed
}
"""Of a deposit's end. Money that is booked later is a new use of an old reference."""

ACCOUNT_FOR = (Kind.CREDITED, Kind.PAID, Kind.LINKED, Kind.SENT_BACK)
"""The decisions by which a line stands for its payment's money."""


class Outcome(StrEnum):
    """What an import reports of a line."""

    CREDITED = "credited"
    PAID = "paid"
    REVIEW = "review"
    IGNORED = "ignored"
    DUPLICATE = "duplicate"


class Verdict(NamedTuple):
    kind: LineDecision.Kind
    reason: str = ""


def judge(
    line: Line,
    named: list[Named],
    *,
    is_taken: bool,
    settle: Callable[[Named], object],
) -> Verdict:
    """Decide a line, and call `settle` if it ends what it names. That may raise `CannotSettle`.

    `is_taken` is for a preview, which changes nothing: an earlier line of the file has ended it.
    """
    if not named:
        if line.amount <= 0:
            return Verdict(Kind.IGNORED)
        return _review(Reason.REVERSED if line.is_reversal else Reason.NO_REFERENCE)
    if len(named) > 1:
        return _review(Reason.SEVERAL)
    [target] = named
    if reason := _misfit(line, target):
        return _review(reason)
    if not is_taken and is_its_line(line, target):
        return Verdict(Kind.LINKED)
    if is_taken or target.status in (Payment.Status.COMPLETED, Payment.Status.REJECTED):
        return _review(Reason.TWICE if abs(line.amount) == target.amount else Reason.AMOUNT)
    if line.amount < 0 and -line.amount != target.amount:
        return _review(Reason.AMOUNT)
    try:
        settle(target)
    except CannotSettle as refusal:
        return _review(refusal.reason)
    return Verdict(Kind.CREDITED if line.amount > 0 else Kind.PAID)


def awaits_line(line: Line | BankLine, target: Named) -> bool:
    """Whether staff settled it by hand, and this line may be the first that shows it."""
    if target.status not in BOOKED_WITHIN or not target.settled_at:
        return False
    last_day = timezone.localdate(target.settled_at) + BOOKED_WITHIN[target.status]
    if _is_deposit(target) and line.booked > last_day:
        return False
    ends = target.bank_decisions.filter(kind__in=(*ACCOUNT_FOR, Kind.BOUNCED)).order_by("pk")
    return ends.values_list("kind", flat=True).last() not in ACCOUNT_FOR


def is_its_line(line: Line | BankLine, target: Named) -> bool:
    """Whether the line is the money of something that staff settled by hand.

    The amount of a rejected deposit may be any, since that is often why it was rejected.
    """
    fits = abs(line.amount) == target.amount or target.status == Payment.Status.REJECTED
    return fits and not _misfit(line, target) and awaits_line(line, target)


def _misfit(line: Line | BankLine, target: Named) -> str:
    """Why the line cannot be the payment at all, whatever its state."""
    if not line.amount:
        return Reason.AMOUNT
    if line.amount > 0 and not _is_deposit(target):
        return Reason.BOUNCED
    if line.is_reversal:
        return Reason.REVERSED
    if line.amount < 0 and _is_deposit(target):
        return Reason.REFUND if target.status == Payment.Status.REJECTED else Reason.REVERSED
    currency = target.currency if isinstance(target, BankReturn) else settings.CURRENCY
    is_refused = target.status == Payment.Status.REJECTED
    return Reason.CURRENCY if line.currency != currency and not is_refused else ""


def _is_deposit(target: Named) -> bool:
    return isinstance(target, Payment) and target.kind == Payment.Kind.DEPOSIT


def _review(reason: str) -> Verdict:
    return Verdict(Kind.REVIEW, reason)
