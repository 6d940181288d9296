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
from wallet.bank import review
from wallet.models import Payment
from wallet.refusals import BreakSinceAnnounced


def confirm_deposit(*, actor: Player, payment: Payment, received: Cents) -> bool:
    def confirm(payment: Payment) -> bool:
        try:
            return pending.confirm_deposit(payment, received=received)
        except BreakSinceAnnounced as refusal:
            raise CannotDo(refusal.message) from None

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
        review.link_waiting_line(payment, actor=actor)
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
