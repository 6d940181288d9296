"""How a pending payment ends. Each function is safe to call twice, and says if it did anything."""

from datetime import datetime

from django.utils import timezone

from casino.lock import locked
from casino.money import Cents, format_money
from casino.notices import notify
from casino.refusals import Refusal
from casino.sweeps import for_each
from wallet import guards, sentences
from wallet.ledger import wallet_of
from wallet.models import Payment
from wallet.payments import credit
from wallet.refusals import CannotSettle

Status = Payment.Status

_SEND_BACK = "Reject the deposit, and send the money back."


def confirm_deposit(payment: Payment, *, received: Cents) -> bool:
    """Credit a deposit whose money has arrived: on time, in full, and with no break since."""
    with locked(payment.player) as now:
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status == Status.COMPLETED:
            return False
        if payment.status == Status.REJECTED:
            raise CannotSettle("This deposit was rejected, and cannot be credited.")
        if payment.status == Status.LAPSED or (payment.lapses_at and payment.lapses_at <= now):
            raise CannotSettle(f"This deposit has lapsed. {_SEND_BACK}")
        if received != payment.amount:
            raise CannotSettle(f"{format_money(payment.amount)} was announced. {_SEND_BACK}")
        wallet = wallet_of(payment.player)
        try:
            guards.admit(wallet, guards.Purpose.CREDIT, announced_at=payment.created_at)
        except CannotSettle:
            raise
        except Refusal as refusal:
            reason = refusal.code.replace("_", " ")
            raise CannotSettle(f"The player may not deposit ({reason}). {_SEND_BACK}") from None
        credit(wallet, payment)
        _end(payment, Status.COMPLETED, now)
        return True


def reject_deposit(payment: Payment) -> bool:
    """Record that a deposit's money is not credited, and went back to the player."""
    with locked(payment.player) as now:
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status == Status.COMPLETED:
            raise CannotSettle("This deposit was credited, and cannot be rejected.")
        if payment.status == Status.REJECTED:
            return False
        _end(payment, Status.REJECTED, now)
        return True


def lapse_deposit(payment: Payment) -> bool:
    with locked(payment.player) as now:
        _reload(payment, Payment.Kind.DEPOSIT)
        if payment.status != Status.PENDING:
            return False
        _end(payment, Status.LAPSED, now)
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


def _reload(payment: Payment, kind: Payment.Kind) -> None:
    payment.refresh_from_db(fields=["status", "settled_at"])
    if payment.kind != kind:
        raise CannotSettle(f"This payment is not a {kind}.")


def _end(payment: Payment, status: Payment.Status, now: datetime) -> None:
    payment.status, payment.settled_at = status, payment.settled_at or now
    payment.save(update_fields=["status", "settled_at"])
    notify(
        player=payment.player,
        kind=f"payment_{status}",
        key=payment.id,
        message=sentences.payment_ended(
            kind=payment.kind, status=status, amount=payment.amount, reference=payment.reference
        ),
        link="/wallet/",
        email_subject=sentences.SUBJECTS[payment.kind],
        now=now,
    )
