"""Batches against what was approved, and payouts against what is owed and what is held."""

from collections.abc import Iterator

from cryptography.exceptions import InvalidTag
from django.db.models import F, Q

from backoffice.audit.report import Fault
from casino.paging import in_batches
from wallet.bank import secrecy
from wallet.models import BatchFile, Payment, Payout, PayoutBatch, PayoutHold
from wallet.payouts import files

Status = PayoutBatch.Status

_IS_WHAT_IS_OWED = Q(
    amount=F("payment__amount"),
    reference=F("payment__reference"),
    payment__kind=Payment.Kind.WITHDRAWAL,
) | Q(amount=F("bank_return__amount"), reference=F("bank_return__reference"))


def check_payouts() -> Iterator[Fault]:
    """What an approved batch lists never changes, so work that goes on cannot make this fail."""
    payouts = Payout.objects.all()
    for payout in payouts.exclude(pk__in=payouts.filter(_IS_WHAT_IS_OWED).values("pk")):
        yield Fault(str(payout), "Its amount or reference is not that of what it pays.")
    for payout in payouts.standing().filter(batch__status=Status.CANCELLED):
        yield Fault(str(payout), "Its batch is cancelled, but it does not wait again.")
    for hold in PayoutHold.objects.filter(released_at=None, payment__payouts__undone=""):
        yield Fault(str(hold), "Its withdrawal was batched or paid by staff, and never released.")
    for batch in in_batches(PayoutBatch.objects.filter(status=Status.APPROVED), by="id"):
        yield from (Fault(str(batch), problem) for problem in _problems_of(batch))


def _problems_of(batch: PayoutBatch) -> Iterator[str]:
    payouts = list(batch.payouts.listed())
    if batch.approved_by_id in (None, batch.made_by_id):
        yield "No second person approved it."
    if batch.digest != files.digest_of(batch, payouts):
        yield "Its payouts are not those that were approved."
    # Read after the payouts: an erasure that has blanked one of those has deleted this too.
    if file := batch.files.filter(format=BatchFile.Format.CSV).first():
        try:
            if not files.pays(secrecy.unseal(file.sealed_content), payouts):
                yield "Its file does not pay what its payouts record."
        except (InvalidTag, ValueError):
            yield "Its file, or an account in it, cannot be decrypted."
