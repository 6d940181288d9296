"""What waits to be paid, and what keeps any of it out of a batch."""

from dataclasses import dataclass

from django.conf import settings
from django.db.models import QuerySet

from backoffice.models import Right
from backoffice.payouts import holds
from backoffice.refusals import stated
from backoffice.roles import require
from casino import audit_log
from casino.models import AuditEvent, Player
from wallet.bank.references import Named
from wallet.bank.review import waiting_lines
from wallet.models import BankReturn, NamedAccount, Payment, Payout
from wallet.payouts import attempts
from wallet.payouts.numbers import sepa_name

__all__ = ["Waiting", "as_it_stands", "confirm_checked", "oldest_first", "unchecked_restore"]

MOST = 900
"""In one batch. Django reads no more than 1,000 fields of a form."""


@dataclass(frozen=True)
class Waiting:
    owed: Named
    currency: str
    to: NamedAccount | None
    obstacle: str
    """Why no batch can take it, if that is so."""
    has_bounced: bool
    """From the account that it would go to again."""


def oldest_first() -> list[Waiting]:
    """What is in no batch: all that one could take, and what older ones it could not."""
    everything: list[Named] = [
        *holds.unbatched().select_related("player"),
        *_unbatched_returns().select_related("player"),
    ]
    found, ready = [], 0
    for owed in sorted(everything, key=lambda each: each.created_at):
        found.append(waiting := as_it_stands(owed))
        if (ready := ready + (not waiting.obstacle)) == MOST:
            break
    return found


def as_it_stands(owed: Named) -> Waiting:
    to = attempts.destination_of(owed)
    currency = owed.currency if isinstance(owed, BankReturn) else settings.CURRENCY
    failed = owed.payouts.filter(undone__in=(Payout.Undone.BOUNCED, Payout.Undone.REFUSED))
    has_bounced = bool(to and failed.filter(account_fingerprint=to.account_fingerprint).exists())
    return Waiting(owed, currency, to, _obstacle(owed, to, currency), has_bounced)


def unchecked_restore() -> AuditEvent | None:
    """The last restore, until Finance has checked the payouts that waited in its backup."""
    events = AuditEvent.objects.filter(player=None, action__in=("site_restored", "payouts_checked"))
    last = events.order_by("pk").last()
    return last if last and last.action == "site_restored" else None


def confirm_checked(*, actor: Player, reason: str) -> None:
    require(actor, Right.MOVE_MONEY)
    audit_log.record(actor=actor, action="payouts_checked", reason=stated(reason))


def _unbatched_returns() -> QuerySet[BankReturn]:
    return BankReturn.objects.filter(status=BankReturn.Status.PENDING).exclude(payouts__undone="")


def _obstacle(owed: Named, to: NamedAccount | None, currency: str) -> str:
    if isinstance(owed, Payment) and owed.kind != Payment.Kind.WITHDRAWAL:
        return "It is a deposit."
    if owed.status != Payment.Status.PENDING or attempts.standing_payout(owed):
        return "It has been paid, or is in a batch."
    if isinstance(owed, Payment) and owed.is_being_checked:
        return "Compliance holds it."
    if waiting_lines().filter(pk__in=owed.bank_decisions.values("line")).exists():
        return "A bank line about it waits for review."
    if isinstance(owed, Payment):
        return "" if to else "The player has given no account."
    if not (to and to.is_iban and sepa_name(to.holder)):
        return "The statement gave no name and IBAN. Pay it by hand."
    return "" if currency == settings.CURRENCY else f"It is in {currency}. Pay it by hand."
