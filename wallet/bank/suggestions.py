"""What may help staff with a line that waits. Nothing here decides anything."""

from datetime import timedelta
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone
from rapidfuzz import fuzz

from casino.accounts.names import searchable, words
from wallet.bank.references import is_near_miss
from wallet.bank.verdicts import awaits_line
from wallet.models import BankLine, LineDecision, Payment

__all__ = ["Suggestion", "deposits_for", "look_alikes", "reversals_of"]

LOOKS_BACK = timedelta(days=30)
MOST = 8

_LIKE_NAME = 85
_LINE_DAYS = timedelta(days=5)


class Suggestion(NamedTuple):
    deposit: Payment
    grounds: list[str]
    is_settled_by_hand: bool


def deposits_for(line: BankLine) -> list[Suggestion]:
    """The deposits that it quotes and the recent ones that no line has paid, likeliest first."""
    quoted, text, name = line.references.split(), line.details.text, line.details.name
    unpaid = Q(created_at__gte=timezone.now() - LOOKS_BACK) & ~Q(
        pk__in=LineDecision.objects.exclude(kind=LineDecision.Kind.REVIEW)
        .filter(payment__isnull=False)
        .values("payment")
    )
    deposits = Payment.objects.filter(
        Q(reference__in=quoted) if quoted else unpaid, kind=Payment.Kind.DEPOSIT
    )
    ranked = []
    for deposit in deposits.select_related("player").order_by("-created_at"):
        player = deposit.player.get_full_name()
        likeness = fuzz.token_set_ratio(name, player, processor=_spelt)
        signs = {
            "its reference": bool(quoted),
            "nearly its reference": not quoted and is_near_miss(deposit.reference, text),
            "the payer’s name": likeness >= _LIKE_NAME,
            "the same amount": deposit.amount == line.amount,
        }
        if any(signs.values()):
            ranked.append(
                (list(signs.values()), deposit, [k for k, holds in signs.items() if holds])
            )
    ranked.sort(key=lambda each: each[0], reverse=True)
    return [
        Suggestion(deposit, grounds, awaits_line(line, deposit))
        for _, deposit, grounds in ranked[:MOST]
    ]


def look_alikes(line: BankLine) -> QuerySet[BankLine]:
    """Lines of other files that may be this transfer, with another date or fewer details."""
    alike = _near(line).filter(amount=line.amount).exclude(upload=line.upload_id)
    if line.references:
        return alike.filter(references=line.references)[:MOST]
    return alike.filter(booked=line.booked)[:MOST]


def reversals_of(line: BankLine) -> QuerySet[BankLine]:
    """Reversals of this amount. One that has no reference is ignored, as other money out is."""
    return _near(line).filter(amount=-line.amount, is_reversal=True)[:MOST]


def _spelt(name: str) -> str:
    return searchable(*words(name))


def _near(line: BankLine) -> QuerySet[BankLine]:
    day = line.booked
    days = day - min(_LINE_DAYS, day - day.min), day + min(_LINE_DAYS, day.max - day)
    return BankLine.objects.filter(booked__range=days, currency=line.currency).order_by("pk")
