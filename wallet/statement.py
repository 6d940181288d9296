"""A player's transfers between two moments, and what they add up to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import islice

from django.db.models import F, Q, QuerySet, Sum

from casino.models import Player
from casino.money import Cents, as_decimal
from casino.paging import in_batches
from casino.spreadsheets import Row
from wallet.ledger import Wallet, wallet_before, wallet_of
from wallet.models import APART_FROM_PLAY, Account, Payment, Transfer

Kind = Transfer.Kind

CSV_HEADER = (
    *("number", "time", "kind", "from", "to", "amount", "change", "balance"),
    *("reference", "bank_reference"),
)
CORRECTIONS = (Kind.REFUND, Kind.VOID, Kind.ADJUSTMENT)


@dataclass(frozen=True, slots=True, kw_only=True)
class Totals:
    opening: Cents
    deposits: Cents
    withdrawals: Cents
    stakes: Cents
    returns: Cents
    credited: Cents
    """By refunds, voids and adjustments, as is `debited`."""
    debited: Cents

    @property
    def corrections(self) -> Cents:
        return self.credited - self.debited

    @property
    def net_result(self) -> Cents:
        return self.returns - self.stakes

    @property
    def closing(self) -> Cents:
        return self.opening + self.deposits - self.withdrawals + self.net_result + self.corrections


@dataclass(frozen=True, slots=True)
class Statement:
    """From `since` up to, but without, `before`. Either end may be open."""

    player: Player
    since: datetime | None = None
    before: datetime | None = None

    def transfers(self) -> QuerySet[Transfer]:
        transfers = Transfer.objects.filter(player=self.player)
        if self.since:
            transfers = transfers.filter(created_at__gte=self.since)
        if self.before:
            transfers = transfers.filter(created_at__lt=self.before)
        return transfers

    def totals(self) -> Totals:
        """Stakes and returns come from the running totals, so no spin's transfers are read."""
        first = wallet_before(self.player, self.since) if self.since else Wallet(self.player)
        last = wallet_before(self.player, self.before) if self.before else wallet_of(self.player)
        others = self.transfers().filter(APART_FROM_PLAY)
        if not self.before:
            # The player may be paying in just now. The + 0 keeps this off the index by number.
            others = others.alias(place=F("number") + 0).filter(place__lte=last.number)
        sums = others.aggregate(
            deposits=_sum(kind=Kind.DEPOSIT),
            withdrawals=_sum(kind=Kind.WITHDRAWAL),
            credited=_sum(kind__in=CORRECTIONS, target=Account.PLAYER),
            debited=_sum(kind__in=CORRECTIONS, source=Account.PLAYER),
        )
        return Totals(
            opening=first.balance,
            stakes=last.total_staked - first.total_staked,
            returns=last.total_returned - first.total_returned,
            **sums,
        )

    def csv_rows(self) -> Iterator[Row]:
        for each, bank_reference in with_bank_references(in_batches(self.transfers(), by="number")):
            yield (
                each.number,
                each.created_at,
                each.kind,
                each.source,
                each.target,
                *map(as_decimal, (each.amount, each.change, each.balance_after)),
                each.reference,
                bank_reference,
            )


def with_bank_references(transfers: Iterable[Transfer]) -> Iterator[tuple[Transfer, str]]:
    """Each transfer, and what the bank calls its deposit or withdrawal. Others have ""."""
    rest = iter(transfers)
    while batch := list(islice(rest, 1000)):
        paid = [each.reference for each in batch if each.kind in (Kind.DEPOSIT, Kind.WITHDRAWAL)]
        payments = Payment.objects.filter(pk__in=paid).values_list("pk", "reference")
        references = {str(pk): reference for pk, reference in payments}
        yield from ((each, references.get(each.reference, "")) for each in batch)


def _sum(**where: object) -> Sum:
    return Sum("amount", filter=Q(**where), default=0)
