"""A player's deposits and withdrawals."""

from datetime import datetime

from django.db.models import Q, QuerySet, Sum
from django.utils.crypto import get_random_string
from django.utils.translation import gettext as _

from casino.idempotency import checked_key
from casino.lock import locked
from casino.models import Player
from casino.money import MAX_AMOUNT, UNIT, Cents
from casino.refusals import Invalid, KeyReused
from wallet import guards
from wallet.cashiers import cashier
from wallet.ledger import Move, Wallet, post, wallet_of
from wallet.models import Account, Payment, Transfer
from wallet.payouts.accounts import ask_for_account
from wallet.refusals import AmountOutOfRange, InsufficientFunds
from wallet.signals import withdrawal_waits

LEAST_DEPOSIT = 1 * UNIT
MOST_DEPOSIT = 10_000 * UNIT

_UNMISTAKABLE = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"


def deposit(*, player: Player, amount: Cents, key: str) -> Payment:
    with locked(player) as now:
        payment = _request(player, Payment.Kind.DEPOSIT, amount=amount, key=key, now=now)
        if earlier := _replay(payment):
            return earlier
        wallet = wallet_of(player)
        protection = guards.admit(wallet, guards.Purpose.DEPOSIT)
        if not LEAST_DEPOSIT <= amount <= MOST_DEPOSIT:
            raise AmountOutOfRange(least=LEAST_DEPOSIT, most=MOST_DEPOSIT)
        for guard in protection:
            guard.check_deposit(amount)
        _save(payment, cashier().take_in(payment))
        if payment.status == Payment.Status.COMPLETED:
            credit(wallet, payment)
        return payment


def withdraw(*, player: Player, amount: Cents, key: str) -> Payment:
    """Move money from the balance to the cashier. A break never stops this."""
    with locked(player) as now:
        payment = _request(player, Payment.Kind.WITHDRAWAL, amount=amount, key=key, now=now)
        if earlier := _replay(payment):
            return earlier
        wallet = wallet_of(player)
        if amount > wallet.balance:
            raise InsufficientFunds(balance=wallet.balance)
        _save(payment, cashier().pay_out(payment))
        move = Move(Transfer.Kind.WITHDRAWAL, Account.PLAYER, Account.CASHIER, amount)
        post(wallet, move, reference=payment.id)
        if payment.status == Payment.Status.PENDING:
            ask_for_account(payment, now)
            withdrawal_waits.send(Payment, payment=payment, now=now)
        return payment


def credit(wallet: Wallet, payment: Payment) -> None:
    move = Move(Transfer.Kind.DEPOSIT, Account.CASHIER, Account.PLAYER, payment.amount)
    post(wallet, move, reference=payment.id)


def counted_deposits(player: Player, *, now: datetime) -> QuerySet[Payment]:
    return player.payments.filter(is_counted(now))


def is_counted(now: datetime) -> Q:
    """The completed deposits, and the pending ones whose money may still be credited."""
    may_arrive = Q(status=Payment.Status.PENDING) & ~Q(lapses_at__lte=now)
    return Q(Q(status=Payment.Status.COMPLETED) | may_arrive, kind=Payment.Kind.DEPOSIT)


def total_of(payments: QuerySet[Payment]) -> Cents:
    return int(payments.aggregate(total=Sum("amount", default=0))["total"])


def counted_at(payment: Payment, moment: datetime) -> bool:
    """Whether `counted_deposits` had this earlier deposit at a past moment."""
    ends = (payment.settled_at, payment.lapses_at)
    return payment.status == Payment.Status.COMPLETED or all(
        not end or moment < end for end in ends
    )


def new_reference() -> str:
    return f"FW{get_random_string(12, _UNMISTAKABLE)}"


def _request(
    player: Player, kind: Payment.Kind, *, amount: Cents, key: str, now: datetime
) -> Payment:
    if not 1 <= amount <= MAX_AMOUNT:
        raise Invalid(_("That is not an amount that can be paid."), field="amount")
    return Payment(
        player=player,
        kind=kind,
        amount=amount,
        key=checked_key(key),
        reference=new_reference(),
        created_at=now,
    )


def _replay(payment: Payment) -> Payment | None:
    earlier = payment.player.payments.filter(kind=payment.kind, key=payment.key).first()
    if earlier and earlier.amount != payment.amount:
        raise KeyReused
    return earlier


def _save(payment: Payment, status: Payment.Status) -> None:
    payment.status = status
    if status != Payment.Status.PENDING:
        payment.settled_at = payment.created_at
    payment.save(force_insert=True)
