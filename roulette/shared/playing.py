"""Playing a slip whose spin is over. The player's lock does it, before anything else."""

import uuid
from dataclasses import dataclass
from datetime import datetime

from django.urls import reverse

from casino.lock import locked_time
from casino.models import Player
from casino.monitoring import metrics
from casino.notices import notify
from casino.refusals import Refusal
from fairness.models import SharedSpin, Slip
from fairness.shared import slips
from roulette import sentences
from roulette.rules.bets import SpotEntry, expand
from roulette.rules.settlement import ZeroRule, returned, settle_bet
from roulette.spin import GAME, bet_line
from wallet import wagers

__all__ = ["ClosedSlip", "closed_slip_of"]

SEEDS_RETIRED = "seeds_retired"


@dataclass(frozen=True)
class ClosedSlip:
    slip: Slip
    closed_at: datetime

    def play(self) -> None:
        """Make it a round, or drop it whole. After a rollback it comes out the same."""
        slip, spin = self.slip, self.slip.spin
        with slips.ending(slip, *wagers.reads(slip.player)):
            if spin.status == SharedSpin.Status.CANCELLED or spin.number is None:
                _drop(slip, SEEDS_RETIRED)
                return
            try:
                wager = wagers.honour(slip.player, slip.staked, accepted_at=slip.placed_at)
            except Refusal as refusal:
                _drop(slip, refusal.reason)
            else:
                _settle(slip, wager, spin.number)


def closed_slip_of(player: Player) -> ClosedSlip | None:
    """The player's slip, if its close has committed. The caller holds the player's lock.

    A spin that is due and still open is left so: closing it here could be rolled back. Its number
    is not known, so the operation that goes first gains nothing.
    """
    slip = slips.waiting_slip(player)
    if slip is None or slip.spin.closed_at is None:
        return None
    return ClosedSlip(slip, slip.spin.closed_at)


def _settle(slip: Slip, wager: wagers.Wager, number: int) -> None:
    bets = expand(SpotEntry(spot, stake) for spot, stake in slip.stakes.items())
    results = [settle_bet(bet, number, ZeroRule.NONE) for bet in bets]
    id, paid = uuid.uuid4(), returned(results)
    wallet = wager.settle(returned=paid, kept_on_table=0, reference=id)
    slips.record_round(
        slip,
        id=id,
        balance=wallet.balance,
        game=GAME,
        table=slip.spin.table,
        zero_rule=ZeroRule.NONE.value,
        number=number,
        bets=list(map(bet_line, results)),
        prisoners=[],
        staked=wager.staked,
        returned=paid,
    )
    metrics.count_spin(slip.spin.table)


def _drop(slip: Slip, reason: str) -> None:
    slips.drop(slip, game=GAME, reason=reason)
    notify(
        player=slip.player,
        kind="slip_dropped",
        key=slip.pk,
        message=sentences.slip_dropped(reason=reason, staked=slip.staked),
        link=reverse("fairness:history"),
        now=locked_time(slip.player),
    )
