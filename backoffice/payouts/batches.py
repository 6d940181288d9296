"""A batch, from its making to its file. One person makes it, and another approves it.

Locks are taken in one order: the batch, the players by id, and then the returns.
"""

import secrets
from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from backoffice.models import Right
from backoffice.payouts import holds, waiting
from backoffice.refusals import CannotDo, NeedsSecondPerson, stated
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from casino.money import format_money
from wallet.bank import secrecy, settling
from wallet.bank.references import Named
from wallet.bank.review import waiting_lines
from wallet.models import BatchFile, Payment, Payout, PayoutBatch, SiteAccount
from wallet.payouts import attempts, files

__all__ = ["approve", "cancel", "download", "is_to_be_dropped", "make", "mark_paid", "obstacle"]

Status, Undone = PayoutBatch.Status, Payout.Undone

_RESTORED = (
    "The site was restored from a backup, so a payout that waits here may have been paid since. "
    "Finance must first confirm, under Payouts, that it has checked them against the bank."
)


def obstacle() -> str:
    """Why no batch can be made now, if that is so."""
    if waiting.unchecked_restore():
        return _RESTORED
    return (
        "" if SiteAccount.objects.exists() else "Set the site’s own account first, under Payouts."
    )


@transaction.atomic
def make(*, actor: Player, owed: Iterable[Named]) -> PayoutBatch:
    """Of those withdrawals and returns that can go now, each to its account as that now is."""
    require(actor, Right.MOVE_MONEY)
    if why_not := obstacle():
        raise CannotDo(why_not)
    message_id = f"B{timezone.localdate():%Y%m%d}{secrets.token_hex(6).upper()}"
    batch = PayoutBatch(message_id=message_id, made_by=actor, made_at=timezone.now())
    batch.copy_account_of(SiteAccount.objects.get())
    batch.save()
    for each in sorted(owed, key=_lock_order):
        with settling.held(each) as now:
            if isinstance(each, Payment):
                holds.screen(each)
            if not (state := waiting.as_it_stands(each)).obstacle:
                attempts.start(each, state.to, now, batch=batch)
    if not batch.payouts.exists():
        raise CannotDo("None of these can go in a batch now: each is held, paid or in another.")
    _log(actor, "batch_made", batch)
    return batch


@transaction.atomic
def approve(*, actor: Player, batch: PayoutBatch) -> None:
    """Write its files, once. What has been paid since it was made is left out of them."""
    require(actor, Right.MOVE_MONEY)
    _lock(batch, Status.WAITING)
    if actor.pk == batch.made_by_id:
        raise NeedsSecondPerson("You made this batch, so someone else has to approve it.")
    if waiting.unchecked_restore():
        raise CannotDo(_RESTORED)
    for payout in _standing(batch):
        if is_to_be_dropped(payout):
            attempts.undo(payout, Undone.DROPPED, timezone.now())
    if not (payouts := list(batch.payouts.listed())):
        raise CannotDo("Nothing in this batch is left to pay. Cancel it.")
    batch.status, batch.approved_by, batch.approved_at = Status.APPROVED, actor, timezone.now()
    batch.digest = files.digest_of(batch, payouts)
    batch.save()
    for format in BatchFile.Format:
        content = secrecy.seal(files.write(batch, payouts, format))
        batch.files.create(format=format, sealed_content=content)
    _log(actor, "batch_approved", batch)


def is_to_be_dropped(payout: Payout) -> bool:
    """Whether the bank has shown money for it, while its batch waited for approval."""
    lines = waiting_lines().filter(pk__in=payout.owed.bank_decisions.values("line"))
    return payout.owed.status != Payment.Status.PENDING or lines.exists()


@transaction.atomic
def cancel(*, actor: Player, batch: PayoutBatch, reason: str) -> None:
    """Its payouts wait again. An approved one can be cancelled only while none is paid."""
    require(actor, Right.MOVE_MONEY)
    _lock(batch, Status.WAITING, Status.APPROVED)
    was_approved = batch.status == Status.APPROVED
    for payout in _standing(batch):
        if was_approved and payout.owed.status != Payment.Status.PENDING:
            raise CannotDo(f"The bank has had this batch: {payout.reference} is paid.")
        attempts.undo(payout, Undone.CANCELLED, timezone.now())
    batch.status = Status.CANCELLED
    batch.save(update_fields=["status"])
    batch.files.all().delete()
    _log(actor, "batch_cancelled", batch, reason=secrecy.hide_numbers(stated(reason)))


@transaction.atomic
def download(*, actor: Player, batch: PayoutBatch, format: str) -> bytes:
    """The file as it was written at approval. Each download is on record."""
    require(actor, Right.MOVE_MONEY)
    _lock(batch, Status.APPROVED)
    if not (file := batch.files.filter(format=format).first()):
        raise CannotDo("This batch’s files were erased, with the details of one of its payees.")
    audit_log.record(actor=actor, action="batch_downloaded", target=batch, after={"format": format})
    return secrecy.unseal(file.sealed_content).encode()


@transaction.atomic
def mark_paid(*, actor: Player, batch: PayoutBatch, reason: str = "") -> int:
    """Record that the bank has paid what is still unpaid in it. Gives how many that was."""
    require(actor, Right.MOVE_MONEY)
    _lock(batch, Status.APPROVED)
    count = 0
    for payout in _standing(batch):
        if (owed := payout.owed).status == Payment.Status.PENDING:
            count += 1
            settling.settle(owed, amount=owed.amount)
            audit_log.record(
                actor=actor,
                action="withdrawal_paid" if payout.payment_id else "bank_return_paid",
                player=owed.player,
                target=owed,
                after={"paid": format_money(owed.amount), "batch": batch.pk},
                reason=secrecy.hide_numbers(reason),
            )
    return count


def _lock(batch: PayoutBatch, *allowed: PayoutBatch.Status) -> None:
    batch.refresh_from_db(from_queryset=PayoutBatch.objects.select_for_update(no_key=True))
    if batch.status not in allowed:
        is_waiting = batch.status == Status.WAITING
        raise CannotDo(f"This batch is {'not approved yet' if is_waiting else batch.status}.")


def _standing(batch: PayoutBatch) -> list[Payout]:
    """Its payouts as they stand once each is locked, which lasts until the transaction ends."""
    payouts = batch.payouts.standing().select_related("payment__player", "bank_return")
    for owed in sorted((payout.owed for payout in payouts), key=_lock_order):
        with settling.held(owed):
            pass
    return list(payouts.all())


def _lock_order(owed: Named) -> tuple[int, int]:
    return (0, owed.player_id) if isinstance(owed, Payment) else (1, owed.pk)


def _log(actor: Player, action: str, batch: PayoutBatch, *, reason: str = "") -> None:
    amounts = batch.payouts.listed().values_list("amount", flat=True)
    facts = {"payouts": len(amounts), "total": format_money(sum(amounts))}
    audit_log.record(actor=actor, action=action, target=batch, after=facts, reason=reason)
