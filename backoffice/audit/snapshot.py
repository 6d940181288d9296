"""A player's records as of one moment, read without their lock."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from operator import attrgetter
from typing import Any

from django.db.models import BigIntegerField, F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from backoffice.audit.history_rows import LongHistory, ShortHistory, short_histories
from backoffice.audit.records import (
    NO_RECORDS,
    Play,
    Records,
    Window,
    by_player,
    records_of,
)
from backoffice.models import Proposal
from backoffice.one_moment import one_moment
from casino.lock import clock_of
from casino.models import Player
from fairness.models import Receipt, Round, SeedChain, SeedPair, Slip, Void
from responsible_gaming.models import Limit
from roulette.models import Prisoner
from wallet.ledger import Wallet, wallet_after, wallet_of
from wallet.models import Payment, Transfer

SHORT_HISTORY = 1000
"""Transfers and receipts together."""
ROWS_AT_ONCE = 50_000
"""Of several players' short histories. It bounds the memory, and the rest are read one by one."""


@dataclass(frozen=True)
class Snapshot:
    """What can change is copied. What is append-only is read later, up to where it stood."""

    player: Player
    at: datetime
    wallet: Wallet
    receipt_count: int
    payments: list[Payment]
    pairs: list[SeedPair]
    prisoners: list[Prisoner]
    approved: list[Proposal]
    limits: list[Limit]
    voids: Sequence[Void] = ()
    protection: Records | None = None
    short_history: ShortHistory | None = None
    chains: Sequence[SeedChain] = ()
    """Those of the shared tables, at least as far as the player has played on them."""

    def transfers(self) -> Iterator[Transfer]:
        return self._history.transfers()

    def receipts(self) -> Iterator[Receipt]:
        pairs = {pair.pk: pair for pair in self.pairs}
        for receipt in self._history.receipts():
            if (round := getattr(receipt, "round", None)) and round.pair_id in pairs:
                Round.pair.field.set_cached_value(round, pairs[round.pair_id])
            yield receipt

    def plays(self) -> Iterator[Play]:
        return self._history.plays()

    @property
    def _history(self) -> ShortHistory | LongHistory:
        long = LongHistory(self.player.pk, self.wallet.number, self.receipt_count)
        return self.short_history or long


def snapshot_of(player: Player) -> Snapshot:
    return snapshots_of([player.pk])[0]


def snapshots_of(ids: list[int]) -> list[Snapshot]:
    """For several players, in the queries that one would take."""

    def own(rows: QuerySet[Any]) -> dict[int, list[Any]]:
        return by_player(rows.filter(player__in=ids))

    def last_number(rows: QuerySet[Any]) -> Coalesce:
        latest = rows.filter(player=OuterRef("pk")).order_by("-number").values("number")[:1]
        return Coalesce(Subquery(latest), 0, output_field=BigIntegerField())

    chosen = Player.objects.filter(pk__in=ids)
    with one_moment():
        players = list(chosen.order_by("pk"))
        ends = chosen.values_list(
            "pk", last_number(Transfer.objects.all()), last_number(Receipt.objects.all())
        )
        receipt_counts, short, room = {}, [], ROWS_AT_ONCE
        for id, transfer_count, receipt_count in ends:
            receipt_counts[id] = receipt_count
            if (length := transfer_count + receipt_count) <= min(SHORT_HISTORY, room):
                short.append(id)
                room -= length
        played_on = Slip.objects.filter(player__in=ids).values("spin__chain")
        chains = list(SeedChain.objects.filter(pk__in=played_on))
        histories = short_histories(short)
        payments, limits = own(Payment.objects.all()), own(Limit.objects.all())
        pairs = own(SeedPair.objects.select_related("receipt"))
        prisoners = own(Prisoner.objects.filter(status=Prisoner.Status.WAITING))
        approved = own(Proposal.objects.filter(status=Proposal.Status.APPROVED))
        voided = Void.objects.annotate(owner=F("round__player")).filter(owner__in=ids)
        voids = by_player(voided, attrgetter("owner"))
        protection = records_of(chosen, Window(None, None))
        return [
            Snapshot(
                player=player,
                at=max(timezone.now(), clock_of(player)) + timedelta(microseconds=1),
                wallet=_wallet(player, histories.get(id)),
                receipt_count=receipt_counts[id],
                payments=payments[id],
                pairs=pairs[id],
                prisoners=prisoners[id],
                approved=approved[id],
                limits=limits[id],
                voids=voids[id],
                protection=protection.get(id, NO_RECORDS),
                short_history=histories.get(id),
                chains=chains,
            )
            for id, player in ((each.pk, each) for each in players)
        ]


def _wallet(player: Player, history: ShortHistory | None) -> Wallet:
    if history is None:
        return wallet_of(player)
    return wallet_after(last, player) if (last := history.last_transfer()) else Wallet(player)
