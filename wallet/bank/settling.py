"""What a statement's line does to a payment or a return: one function for each."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from casino.lock import locked
from wallet import pending
from wallet.bank.references import Named
from wallet.models import BankReturn, Payment

__all__ = ["held", "mark_returned", "settle"]


@contextmanager
def held(target: Named) -> Iterator[datetime]:
    """Lock a payment or a return, and read its state anew."""
    if isinstance(target, Payment):
        with locked(target.player) as now:
            pending.refresh(target)
            yield now
        return
    with transaction.atomic():
        target.refresh_from_db(from_queryset=BankReturn.objects.select_for_update(no_key=True))
        yield timezone.now()


def settle(target: Named, *, amount: int) -> None:
    if isinstance(target, BankReturn):
        mark_returned(target)
    elif target.kind == Payment.Kind.WITHDRAWAL:
        pending.mark_paid(target)
    else:
        pending.confirm_deposit(target, received=amount)


def mark_returned(bank_return: BankReturn) -> bool:
    """Record that the money has gone back. Safe to call twice, and says if it did anything."""
    with held(bank_return) as now:
        if bank_return.status != BankReturn.Status.PENDING:
            return False
        bank_return.status, bank_return.settled_at = BankReturn.Status.COMPLETED, now
        bank_return.save(update_fields=["status", "settled_at"])
        return True
