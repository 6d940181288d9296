"""What a night asks of a slip, beyond the checks of any spin."""

from casino.models import Player
from casino.money import Cents
from casino.refusals import Refusal
from roulette.models import Guest, Night, Table
from roulette.nights import refusals
from roulette.nights.progress import Progress, are_offered, locked_night, progress_of
from roulette.nights.standings import chips_of
from roulette.refusals import TableClosed

__all__ = ["check_slip", "obstacle_to"]


def check_slip(*, player: Player, table: Table, staked: Cents) -> None:
    """Refuse all but a guest's slip, within their chips, while the night is in play."""
    if table.is_listed or not (night := Night.objects.filter(table=table).first()):
        return
    if not are_offered():
        raise TableClosed
    night = locked_night(night)
    if not (guest := night.guests.filter(player=player).first()):
        raise refusals.NotAGuest
    if refusal := obstacle_to(guest, progress_of(night)):
        raise refusal
    if staked > (chips := max(0, chips_of(guest))):
        raise refusals.NotEnoughChips(chips=chips)


def obstacle_to(guest: Guest, progress: Progress) -> Refusal | None:
    """Why the guest cannot bet at all just now, if they cannot."""
    if guest.removed_at:
        return refusals.Removed()
    if progress.is_over:
        return refusals.NightOver()
    if progress.night.status == Night.Status.WAITING:
        return refusals.NightNotStarted()
    if progress.night.status == Night.Status.PAUSED:
        return refusals.NightPaused()
    return None
