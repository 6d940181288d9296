"""Why an account's personal details cannot be erased yet."""

from collections.abc import Callable
from datetime import datetime

from django.conf import settings

from backoffice.erasure import payouts
from backoffice.models import Proposal
from casino.lock import real_time
from casino.models import Player
from responsible_gaming import wording
from responsible_gaming.bars import bars_of
from responsible_gaming.models import Break, IdentityMatch
from responsible_gaming.periods import months_after
from wallet.bank.review import waiting_lines
from wallet.ledger import wallet_of
from wallet.models import BankReturn, Payment

Blocker = Callable[[Player, datetime], object]
"""Gives something true while it stands in the way."""


def _has_money(player: Player, now: datetime) -> bool:
    wallet = wallet_of(player)
    return bool(wallet.balance or wallet.on_table)


def _exclusion_terms(player: Player, now: datetime) -> list[datetime]:
    """When each exclusion for a fixed term ends, of those from which the player never returned."""
    breaks = bars_of(player, now).breaks
    return [each.until for each in breaks if each.kind == Break.Kind.SELF_EXCLUSION and each.until]


def _break_stands(player: Player, now: datetime) -> bool:
    """A closed account cannot ask to return, so here an exclusion ends with its term, if any."""
    breaks = bars_of(player, now).breaks
    return any(each.until is None or real_time(now) < each.until for each in breaks)


BLOCKERS: dict[str, Blocker] = {
    # With the details gone, nothing would keep this person from opening another account.
    "An exclusion, time-out or suspension stands.": _break_stands,
    "Money is owed: the wallet is not empty.": _has_money,
    "Money is owed: a payment is pending.": lambda player, now: player.payments.filter(
        status=Payment.Status.PENDING
    ),
    "Money is owed: a transfer waits to go back.": lambda player, now: player.bank_returns.filter(
        status=BankReturn.Status.PENDING
    ),
    "A bank line about this account waits for review.": lambda player, now: waiting_lines().filter(
        decisions__payment__player=player
    ),
    "A batch that names this account is not paid in full.": payouts.batches_under_way,
    "A complaint is open.": lambda player, now: player.conversations.open_complaints(),
    "Another proposal about this account is open.": lambda player, now: player.proposals.filter(
        status=Proposal.Status.OPEN
    ).exclude(kind=Proposal.Kind.ERASURE),
    "Another account is held until staff have compared it with this one.": lambda player, now: (
        IdentityMatch.objects.filter(
            other=player, status=IdentityMatch.Status.OPEN, player__closed_at=None
        )
    ),
}


def erasable_from(closed_at: datetime) -> datetime:
    """The end of the retention period."""
    years: int = settings.RETENTION_YEARS
    return months_after(closed_at, 12 * years) if years else closed_at


def blockers_of(player: Player, now: datetime) -> list[str]:
    """Each as a sentence. With none, the details may be erased."""
    closed_at, erased_at = Player.objects.values_list("closed_at", "erased_at").get(pk=player.pk)
    if erased_at:
        return ["The details have been erased already."]
    if not closed_at:
        return ["The account is not closed."]
    found = [sentence for sentence, stands in BLOCKERS.items() if stands(player, now)]
    due = erasable_from(max([closed_at, *_exclusion_terms(player, now)]))
    if real_time(now) < due:
        found.append(f"The retention period lasts until {wording.when(due)}.")
    return found
