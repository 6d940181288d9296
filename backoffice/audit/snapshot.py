"""A player's records as of one moment, read without their lock."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.utils import timezone

from backoffice.models import Proposal
from backoffice.one_moment import one_moment
from casino.lock import clock_of
from casino.models import Player
from casino.paging import in_batches
from fairness.models import Receipt, SeedPair
from fairness.receipts import chain_end
from responsible_gaming.models import Limit
from roulette.models import Prisoner
from wallet.ledger import Wallet, wallet_of
from wallet.models import Payment, Transfer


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

    def transfers(self) -> Iterator[Transfer]:
        return in_batches(self.player.transfers.filter(number__lte=self.wallet.number), by="number")

    def receipts(self) -> Iterator[Receipt]:
        chain = self.player.receipts.filter(number__lte=self.receipt_count)
        return in_batches(chain.select_related("round__pair", "void"), by="number")


def snapshot_of(player: Player) -> Snapshot:
    with one_moment():
        player.refresh_from_db()
        return Snapshot(
            player=player,
            at=max(timezone.now(), clock_of(player)) + timedelta(microseconds=1),
            wallet=wallet_of(player),
            receipt_count=chain_end(player)[0],
            payments=list(player.payments.all()),
            pairs=list(player.seed_pairs.select_related("receipt")),
            prisoners=list(player.prisoners.filter(status=Prisoner.Status.WAITING)),
            approved=list(player.proposals.filter(status=Proposal.Status.APPROVED)),
            limits=list(player.limits.all()),
        )
