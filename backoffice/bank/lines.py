"""Deciding the lines that an import left for review, and paying what goes back."""

from django.db import transaction
from django.utils import timezone

from backoffice.models import Right
from backoffice.refusals import stated
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from wallet.bank import review, secrecy, settling
from wallet.bank.amounts import format_amount
from wallet.models import BankLine, BankReturn, LineDecision, Payment
from wallet.payouts import attempts

__all__ = ["match", "pay_return", "send_back", "set_aside"]


@transaction.atomic
def match(*, actor: Player, line: BankLine, deposit: Payment, reason: str) -> LineDecision:
    require(actor, Right.MOVE_MONEY)
    return _logged(review.match(line, deposit, actor=actor, note=stated(reason)))


@transaction.atomic
def send_back(
    *, actor: Player, line: BankLine, reason: str = "", name: str = "", account: str = ""
) -> BankReturn:
    require(actor, Right.MOVE_MONEY)
    bank_return = review.send_back(line, actor=actor, note=reason, name=name, account=account)
    _logged(line.decisions.get(number=2))
    return bank_return


@transaction.atomic
def set_aside(*, actor: Player, line: BankLine, kind: str, reason: str) -> LineDecision:
    require(actor, Right.MOVE_MONEY)
    note = stated(reason)
    return _logged(review.set_aside(line, LineDecision.Kind(kind), actor=actor, note=note))


@transaction.atomic
def pay_return(*, actor: Player, bank_return: BankReturn, reason: str = "") -> bool:
    """Says whether it did anything."""
    require(actor, Right.MOVE_MONEY)
    if not settling.mark_returned(bank_return):
        return False
    attempts.record_paid_by_hand(bank_return, timezone.now())
    audit_log.record(
        actor=actor,
        action="bank_return_paid",
        player=bank_return.player,
        target=bank_return,
        after={"paid": format_amount(bank_return.amount, bank_return.currency)},
        reason=secrecy.hide_numbers(reason),
    )
    return True


def _logged(decision: LineDecision) -> LineDecision:
    line, payment = decision.line, decision.payment
    audit_log.record(
        actor=decision.actor,
        action=f"bank_line_{decision.kind}",
        player=Player.objects.filter(pk=decision.player_id or 0).first(),
        target=line,
        after={
            "amount": format_amount(line.amount, line.currency),
            **({"payment": payment.reference} if payment else {}),
        },
        reason=decision.note,
    )
    return decision
