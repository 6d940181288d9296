"""Finding where a statement is missing: one opens with a balance that no other closed with."""

from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from wallet.bank import secrecy
from wallet.bank.likeness import may_be_one_account
from wallet.models import BankStatement

__all__ = ["Gap", "gaps"]


class Gap(NamedTuple):
    account: str
    """Masked."""
    currency: str
    since: date
    until: date
    amount: int
    """What the balance gained in between."""
    upload: int
    """The import that brought the statement after it."""


class _Span(NamedTuple):
    first_day: date
    last_day: date
    pk: int
    opening: int
    closing: int
    upload: int


def gaps() -> list[Gap]:
    """Among the statements that have balances, whatever their format and order of import."""
    accounts: dict[tuple[str, str], list[_Span]] = {}
    rows = BankStatement.objects.filter(unexplained__isnull=False).order_by("pk")
    for sealed, currency, *span in rows.values_list("sealed_account", "currency", *_Span._fields):
        own = secrecy.unseal(sealed)
        same = (key for key in accounts if key[1] == currency and may_be_one_account(key[0], own))
        accounts.setdefault(next(same, (own, currency)), []).append(_Span(*span))
    return [
        Gap(
            secrecy.masked(account),
            currency,
            before.last_day,
            after.first_day,
            after.opening - before.closing,
            after.upload,
        )
        for (account, currency), spans in accounts.items()
        for before, after in _breaks(sorted(spans))
    ]


def _breaks(spans: list[_Span]) -> Iterator[tuple[_Span, _Span]]:
    reach = spans[0]
    for span in spans[1:]:
        follows = span.first_day >= reach.last_day and span.opening != reach.closing
        if follows and not any(_joins(span, other, reach) for other in spans if other is not span):
            yield reach, span
        reach = span if span.last_day >= reach.last_day else reach


def _joins(span: _Span, other: _Span, reach: _Span) -> bool:
    """One day may come in several statements, in any order, or twice in two formats."""
    if not reach.last_day <= other.last_day <= span.last_day:
        return False
    if span.opening == other.closing:
        return True
    is_beside = other < span and other.last_day == span.last_day
    return is_beside and other.opening in (span.opening, span.closing)
