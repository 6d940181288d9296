"""Stopping a player who turns out to be under 18."""

from casino.lock import locked_time
from casino.models import Player
from responsible_gaming import breaks, cases
from responsible_gaming.bars import bars_of
from responsible_gaming.checks.repayment import repayment_of
from responsible_gaming.models import Case, Marker


def stop(*, actor: Player, player: Player) -> Case:
    """Suspend the player and open a case, under their lock."""
    now = locked_time(player)
    if not bars_of(player, now).suspension:
        breaks.suspend(actor=actor, player=player, reason="Found to be under 18.")
    return cases.raise_markers(player, {Marker.Kind.UNDER_AGE: str(repayment_of(player))}, now)
