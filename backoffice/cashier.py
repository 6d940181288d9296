"""The staff's side of bank transfers. Each function says whether it did anything."""

from collections.abc import Callable

from backoffice.models import Right
from backoffice.payouts import holds
from backoffice.refusals import CannotDo, stated
from backoffice.roles import require
from casino import audit_log
from casino.lock import locked, locked_time
from casino.models import Player
from casino.money import Cents, format_money
from wallet import pending
from wallet.bank import review, secrecy
from wallet.models import Payment
from wallet.payouts import attempts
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
    def pay(payment: Payment) -> bool:
        if payment.is_waiting_withdrawal and holds.is_held(payment):
            raise CannotDo("Compliance holds this withdrawal. It cannot be paid until released.")
        if is_new := pending.mark_paid(payment):
            attempts.record_paid_by_hand(payment, locked_time(payment.player))
        return is_new

    return _settle(
        pay,
        payment,
        actor=actor,
        action="withdrawal_paid",
        reason=secrecy.hide_numbers(reason),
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
