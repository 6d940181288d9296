"""What a statement's line does to a payment or a return: one function for each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.conf import settings
from django.db import connection, transaction
from django.utils import timezone

from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from casino.sql import batched
from wallet import pending, sentences, sql
from wallet.bank.references import Named
from wallet.models import BankReturn, LineDecision, Payment
from wallet.payouts import attempts
from wallet.signals import payer_learned

__all__ = ["follow_up", "held", "held_for_a_line", "hold_all", "mark_returned", "settle"]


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


@contextmanager
def held_for_a_line(target: Named) -> Iterator[datetime]:
    """As `held`. A statement can credit thousands of deposits, so each of those is one batch."""
    if not (isinstance(target, Payment) and target.kind == Payment.Kind.DEPOSIT):
        with held(target) as now:
            yield now
        return
    with (
        locked(target.player, savepoint=False) as now,
        batched(*pending.reads(target), (sql.MATCHES_ACCOUNTS,)),
    ):
        pending.refresh(target)
        yield now


def hold_all(targets: Sequence[Named]) -> None:
    """Take the locks of all these, until the transaction ends, in an order that cannot deadlock.

    That is a batch's order too: the players by id, and then the returns. SQLite has one writer.
    """
    if not connection.features.has_select_for_update:
        return
    for model, ids in (
        (Player, [each.player_id for each in targets if isinstance(each, Payment)]),
        (BankReturn, [each.pk for each in targets if isinstance(each, BankReturn)]),
    ):
        if ids:
            wanted = model._default_manager.filter(pk__in=ids).order_by("pk")
            list(wanted.select_for_update(no_key=True).values_list("pk"))


def settle(target: Named, *, amount: int) -> None:
    """A deposit must be `held`."""
    if isinstance(target, BankReturn):
        mark_returned(target)
    elif target.kind == Payment.Kind.WITHDRAWAL:
        pending.mark_paid(target)
    else:
        pending.complete_deposit(target, received=amount)


def follow_up(decision: LineDecision) -> None:
    """Act on what a stored decision has shown, under the lock of what it is about.

    A payout that comes back in full waits again at once. Its line is still for Finance to review.
    """
    line, target = decision.line, decision.payment or decision.bank_return
    if not target:
        return
    if decision.reason == LineDecision.Reason.BOUNCED:
        currency = target.currency if isinstance(target, BankReturn) else settings.CURRENCY
        is_whole = (line.amount, line.currency) == (target.amount, currency)
        if is_whole and target.status == Payment.Status.COMPLETED:
            attempts.came_back(target, line, decision.at)
    elif line.amount > 0 and decision.kind in (
        LineDecision.Kind.CREDITED,
        LineDecision.Kind.LINKED,
    ):
        payer_learned.send(Payment, player=target.player, now=decision.at)


def mark_returned(bank_return: BankReturn) -> bool:
    """Record that the money has gone back, and tell its player. Says if it did anything."""
    with held(bank_return) as now:
        if bank_return.status != BankReturn.Status.PENDING:
            return False
        bank_return.status, bank_return.settled_at = BankReturn.Status.COMPLETED, now
        bank_return.save(update_fields=["status", "settled_at"])
        if bank_return.player:
            notify(
                player=bank_return.player,
                kind="return_paid",
                key=f"{bank_return.pk}/{bank_return.payouts.exclude(undone='').count()}",
                message=sentences.return_paid(reference=bank_return.reference),
                link="/wallet/",
                email_subject=sentences.SUBJECTS["deposit"],
                now=now,
            )
        return True
