"""The staff's side of bank transfers. Each function says whether it did anything."""

from collections.abc import Callable

from backoffice.models import Right
from backoffice.refusals import CannotDo, stated
from backoffice.roles import require
from casino import audit_log
from casino.lock import locked
from casino.models import Player
from casino.money import Cents, format_money
from wallet import pending
from wallet.models import Payment


def confirm_deposit(*, actor: Player, payment: Payment, received: Cents) -> bool:
    def confirm(payment: Payment) -> bool:
        if payment.status == Payment.Status.PENDING and _had_a_break_since(payment):
            raise CannotDo(
                "The player has been on a break since announcing this deposit. "
                "Reject the deposit, and send the money back."
            )
        return pending.confirm_deposit(payment, received=received)

    return _settle(
        confirm,
        payment,
        actor=actor,
        action="deposit_confirmed",
        received=format_money(received),
    )


def reject_deposit(*, actor: Player, payment: Payment, sent_back: Cents, reason: str) -> bool:
    return _settle(
        pending.reject_deposit,
        payment,
        actor=actor,
        action="deposit_rejected",
        reason=stated(reason),
        sent_back=format_money(sent_back),
    )


def pay_withdrawal(*, actor: Player, payment: Payment, reason: str = "") -> bool:
    return _settle(
        pending.mark_paid,
        payment,
        actor=actor,
        action="withdrawal_paid",
        reason=reason,
        paid=format_money(payment.amount),
    )


def _had_a_break_since(payment: Payment) -> bool:
    """Nobody knows just when money arrived, so a break that is over by now counts too."""
    return payment.player.breaks.filter(started_at__gt=payment.created_at).exists()


def _settle(
    end: Callable[[Payment], bool],
    payment: Payment,
    *,
    actor: Player,
    action: str,
    reason: str = "",
    **facts: str,
) -> bool:
    require(actor, Right.MOVE_MONEY)
    with locked(payment.player) as now:
        payment.refresh_from_db(fields=["status"])
        before = {"status": payment.status}
        if not end(payment):
            return False
        audit_log.record(
            actor=actor,
            action=action,
            player=payment.player,
            target=payment,
            before=before,
            after={"status": payment.status, **facts},
            reason=reason,
            now=now,
        )
        return True
