"""Payouts that the bank did not deliver. Each waits again, and none returns to a balance."""

from django.db import transaction

from backoffice.models import Right
from backoffice.refusals import CannotDo, stated
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from wallet.bank import review, secrecy, settling
from wallet.bank.references import Named
from wallet.models import BankLine, LineDecision, Payment, Payout
from wallet.payouts import attempts

__all__ = ["bounced_in", "pay_again", "record_failure"]


def bounced_in(line: BankLine) -> Named | None:
    """The payout whose money this line brings back, if it is such a line."""
    first = line.decisions.filter(reason=LineDecision.Reason.BOUNCED).first()
    return (first.payment or first.bank_return) if first else None


@transaction.atomic
def pay_again(*, actor: Player, line: BankLine, reason: str = "") -> Named:
    """End the review of such a line, so that its payout can go in a new batch."""
    require(actor, Right.MOVE_MONEY)
    if not (owed := bounced_in(line)):
        raise CannotDo("This line is not a payout that came back.")
    with review.reviewing(line), settling.held(owed) as now:
        attempts.came_back(owed, line, now)
        decision = review.decide(
            line, LineDecision.Kind.BOUNCED, actor=actor, target=owed, note=reason
        )
        _log(actor, owed, decision.note)
    return owed


def record_failure(*, actor: Player, owed: Named, reason: str) -> None:
    """For what the bank has told staff, and no imported line shows."""
    require(actor, Right.MOVE_MONEY)
    if isinstance(owed, Payment) and owed.kind != Payment.Kind.WITHDRAWAL:
        raise CannotDo("This is a deposit.")
    with settling.held(owed) as now:
        was_paid = owed.status == Payment.Status.COMPLETED
        why = Payout.Undone.BOUNCED if was_paid else Payout.Undone.REFUSED
        if not attempts.wait_again(owed, why, now):
            raise CannotDo("This waits to be paid already.")
        _log(actor, owed, secrecy.hide_numbers(stated(reason)))


def _log(actor: Player, owed: Named, reason: str) -> None:
    audit_log.record(
        actor=actor, action="payout_bounced", player=owed.player, target=owed, reason=reason
    )
