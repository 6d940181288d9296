"""How a pending payment ends. Each function is safe to call twice, and says if it did anything."""

from datetime import datetime

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from casino.brand import NAME_READ
from casino.idempotency import new_key
from casino.lock import locked, locked_time
from casino.models import Player
from casino.money import Cents, format_money
from casino.notices import notify
from casino.refusals import Refusal
from casino.sql import Read, first_row, write
from casino.sweeps import for_each
from wallet import guards, sentences, sql
from wallet.ledger import Wallet, wallet_of
from wallet.models import Payment
from wallet.payments import credit, deposit
from wallet.refusals import AnotherAmount, CannotCancel, CannotSettle, MayNotDeposit, TooLate

Status = Payment.Status

UNSETTLED = (Status.PENDING, Status.LAPSED, Status.CANCELLED)
"""A deposit whose money, if it comes, has been neither credited nor sent back."""

_SEND_BACK = "Reject the deposit, and send the money back."


def confirm_deposit(payment: Payment, *, received: Cents) -> bool:
    """Credit a deposit whose money has arrived: on time, in full, and with no break since."""
    with locked(payment.player):
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status == Status.COMPLETED:
            return False
        complete_deposit(payment, received=received)
        return True


def complete_deposit(payment: Payment, *, received: Cents) -> None:
    """`confirm_deposit`, for a caller that holds the lock and has read the deposit under it."""
    now = locked_time(payment.player)
    credit(check_deposit(payment, received=received, now=now), payment)
    _end(payment, Status.COMPLETED, now)


def check_deposit(payment: Payment, *, received: Cents, now: datetime) -> Wallet:
    """The wallet that may take this money now. Raises `CannotSettle`, and needs no lock."""
    if payment.status == Status.REJECTED:
        raise CannotSettle("This deposit was rejected, and cannot be credited.")
    if payment.status == Status.CANCELLED:
        raise TooLate(f"The player cancelled this deposit. {_SEND_BACK}")
    if not _is_open(payment, now):
        raise TooLate(f"This deposit has lapsed. {_SEND_BACK}")
    if received != payment.amount:
        raise AnotherAmount(f"{format_money(payment.amount)} was announced. {_SEND_BACK}")
    return _admit(payment.player, since=payment.created_at, now=now)


def credit_afresh(announced: Payment, *, received: Cents, sent_since: datetime) -> Payment:
    """Credit money that staff have matched to a deposit, if it passes every limit at this moment.

    Money that the deposit cannot take as it stands becomes a new deposit, which replaces one that
    is pending. Gives the deposit that was credited.
    """
    player = announced.player
    with locked(player) as now:
        _reload(announced, Payment.Kind.DEPOSIT)
        _admit(player, since=sent_since, now=now)
        fits = _is_open(announced, now) and received == announced.amount
        with transaction.atomic():
            waiting = Payment.objects.filter(pk=announced.pk, status=Status.PENDING)
            waiting.update(status=Status.LAPSED, settled_at=now)  # or it would count twice
            try:
                fresh = deposit(player=player, amount=received, key=new_key())
            except Refusal as refusal:
                raise MayNotDeposit(refusal) from None
            transaction.set_rollback(fits)
        credited = announced if fits else fresh
        confirm_deposit(credited, received=received)
        return credited


def reject_deposit(payment: Payment, *, has_gone_back: bool = True) -> bool:
    """Record that a deposit's money is not credited, and went or will go back to the player."""
    with locked(payment.player) as now:
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status == Status.COMPLETED:
            raise CannotSettle("This deposit was credited, and cannot be rejected.")
        if payment.status == Status.REJECTED:
            return False
        promise = sentences.deposit_goes_back(amount=payment.amount, reference=payment.reference)
        _end(payment, Status.REJECTED, now, message="" if has_gone_back else promise)
        return True


def lapse_deposit(payment: Payment) -> bool:
    with locked(payment.player) as now:
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status != Status.PENDING:
            return False
        _end(payment, Status.LAPSED, now)
        return True


def cancel_deposit(payment: Payment) -> bool:
    """The player's own act, which frees the allowance that the deposit took."""
    with locked(payment.player) as now:
        if payment.kind == Payment.Kind.WITHDRAWAL:
            raise CannotCancel(_("A withdrawal cannot be cancelled."))
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status == Status.CANCELLED:
            return False
        if payment.status != Status.PENDING:
            raise CannotCancel(_("This deposit is no longer pending, so it cannot be cancelled."))
        payment.status, payment.settled_at = Status.CANCELLED, now
        payment.save(update_fields=["status", "settled_at"])
        return True


def mark_paid(payment: Payment) -> bool:
    with locked(payment.player) as now:
        _reload(payment, Payment.Kind.WITHDRAWAL)
        if payment.status != Status.PENDING:
            return False
        _end(payment, Status.COMPLETED, now)
        return True


def lapse_overdue_deposits() -> None:
    overdue = Payment.objects.filter(status=Status.PENDING, lapses_at__lte=timezone.now())
    for_each(overdue.select_related("player"), lapse_deposit)


def refresh(payment: Payment) -> None:
    """Read its status anew, as whoever has just taken its player's lock must."""
    if not (state := first_row(sql.PAYMENT_STATE, payment.reference)):
        raise Payment.DoesNotExist
    payment.status, payment.settled_at = state


def reads(payment: Payment) -> list[Read]:
    """What `refresh` and `complete_deposit` read, for `casino.sql.batched`."""
    own = [(sql.PAYMENT_STATE, payment.reference), (sql.LATEST_STATE, payment.player_id)]
    return [*own, *guards.credit_reads(payment.player), NAME_READ]


def _is_open(payment: Payment, now: datetime) -> bool:
    return payment.status == Status.PENDING and not (payment.lapses_at and payment.lapses_at <= now)


def _admit(player: Player, *, since: datetime, now: datetime) -> Wallet:
    wallet = wallet_of(player)
    try:
        guards.admit(wallet, guards.Purpose.CREDIT, announced_at=since, now=now)
    except CannotSettle:
        raise
    except Refusal as refusal:
        raise MayNotDeposit(refusal) from None
    return wallet


def _reload(payment: Payment, kind: Payment.Kind) -> None:
    refresh(payment)
    if payment.kind != kind:
        raise CannotSettle(f"This payment is not a {kind}.")


def _end(payment: Payment, status: Payment.Status, now: datetime, *, message: str = "") -> None:
    payment.status, payment.settled_at = status, payment.settled_at or now
    write(sql.END_PAYMENT, str(status), payment.settled_at, payment.reference)
    retries = payment.payouts.exclude(undone="").count() if payment.kind == "withdrawal" else 0
    message = message or sentences.payment_ended(
        kind=payment.kind, status=status, amount=payment.amount, reference=payment.reference
    )
    notify(
        player=payment.player,
        kind=f"payment_{status}",
        key=f"{payment.id}/{retries}" if retries else payment.id,
        message=message,
        link="/wallet/",
        email_subject=sentences.SUBJECTS[payment.kind],
        now=now,
    )
