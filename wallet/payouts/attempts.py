"""Each attempt to pay a withdrawal or a return: where it went, and whether it came back.

Call these under `settling.held`. None of them touches the ledger: money that comes back is still
owed, and never returns to the balance.
"""

from datetime import datetime

from django.urls import reverse

from casino.notices import notify
from wallet import sentences
from wallet.bank import secrecy
from wallet.bank.references import Named
from wallet.models import (
    BankLine,
    BankReturn,
    LineDecision,
    NamedAccount,
    Payment,
    Payout,
    PayoutBatch,
)
from wallet.payouts import numbers
from wallet.payouts.accounts import account_of
from wallet.signals import withdrawal_waits

__all__ = [
    "came_back",
    "destination_of",
    "record_paid_by_hand",
    "standing_payout",
    "start",
    "undo",
    "wait_again",
]

Undone = Payout.Undone


def standing_payout(owed: Named) -> Payout | None:
    return (
        Payout.objects.standing().filter(reference=owed.reference).select_related("batch").first()
    )


def destination_of(owed: Named) -> NamedAccount | None:
    """Where it would go now: to the player's account, or back to where it came from."""
    if isinstance(owed, Payment):
        return account_of(owed.player)
    payer = Payout(holder=owed.name[:140], is_iban=numbers.is_iban(secrecy.compact(owed.account)))
    payer.account = secrecy.compact(owed.account) if payer.is_iban else owed.account
    return payer if owed.sealed_account else None


def start(
    owed: Named, to: NamedAccount | None, now: datetime, *, batch: PayoutBatch | None = None
) -> Payout:
    payout = Payout(
        payment=owed if isinstance(owed, Payment) else None,
        bank_return=owed if isinstance(owed, BankReturn) else None,
        batch=batch,
        reference=owed.reference,
        amount=owed.amount,
        created_at=now,
    )
    if to:
        payout.copy_account_of(to)
    payout.save()
    return payout


def undo(payout: Payout, why: Payout.Undone, now: datetime) -> None:
    payout.undone, payout.undone_at = why, now
    payout.save(update_fields=["undone", "undone_at"])


def record_paid_by_hand(owed: Named, now: datetime) -> None:
    """Keep where it went. A batch that is not yet approved loses it, or it would be paid twice."""
    if not (payout := standing_payout(owed)):
        start(owed, destination_of(owed), now)
    elif not payout.has_left:
        undo(payout, Undone.DROPPED, now)
        start(owed, payout, now)


def came_back(owed: Named, line: BankLine, now: datetime) -> bool:
    """A bank line shows its money coming back. Says whether that makes it wait again.

    It does not if this bounce was known before, and the payout has been sent anew since.
    """
    payout = standing_payout(owed)
    known = Payout.objects.filter(reference=owed.reference, undone=Undone.BOUNCED).count()
    shown = owed.bank_decisions.filter(reason=LineDecision.Reason.BOUNCED, line__lt=line.pk).count()
    if payout and payout.has_left and known > shown:
        return False
    return wait_again(owed, Undone.BOUNCED, now)


def wait_again(owed: Named, why: Payout.Undone, now: datetime) -> bool:
    """Make a payout that was sent wait again, and tell the player. Says if it did anything."""
    payout = standing_payout(owed)
    if not (payout and payout.has_left):
        if owed.status != Payment.Status.COMPLETED:
            return False
        if payout:
            undo(payout, Undone.DROPPED, now)
        payout = start(owed, None, now)  # a statement paid it, and its line says where to
    undo(payout, why, now)
    owed.status, owed.settled_at = Payment.Status.PENDING, None
    owed.save(update_fields=["status", "settled_at"])
    is_withdrawal = isinstance(owed, Payment)
    if owed.player:
        sentence = sentences.withdrawal_bounced if is_withdrawal else sentences.return_bounced
        notify(
            player=owed.player,
            kind="payout_bounced",
            key=payout.pk,
            message=sentence(reference=owed.reference),
            link=reverse("wallet:payout_account" if is_withdrawal else "wallet:home"),
            email_subject=sentences.SUBJECTS["withdrawal" if is_withdrawal else "deposit"],
            now=now,
        )
    if is_withdrawal:
        withdrawal_waits.send(Payment, payment=owed, now=now)
    return True
