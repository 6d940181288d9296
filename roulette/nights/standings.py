"""Who has how many chips: the stack, plus the net of their rounds at the night's table."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, QuerySet, Sum

from casino.money import Cents
from fairness.models import Round
from roulette.models import Guest, Night
from roulette.nights.progress import Progress, progress_of
from roulette.shared.due import play_due_slips

__all__ = ["Place", "Standings", "chips_of", "standings_of"]


@dataclass(frozen=True)
class Place:
    rank: int
    """Guests with equal chips share one."""
    guest: Guest
    chips: Cents
    net: Cents
    rounds: int


@dataclass(frozen=True)
class Standings:
    progress: Progress
    places: list[Place]

    @property
    def night(self) -> Night:
        return self.progress.night

    def place_of(self, player_id: int | None) -> Place | None:
        return next((each for each in self.places if each.guest.player_id == player_id), None)


def chips_of(guest: Guest) -> Cents:
    """The caller holds the player's lock, so their last slip has been played."""
    rounds = _counted_rounds(guest.night, final_since=None).filter(player=guest.player_id)
    net = rounds.aggregate(net=Sum("returned", default=0) - Sum("staked", default=0))["net"]
    return guest.night.stack + int(net)


def standings_of(night: Night, *, catch_up: bool = True) -> Standings:
    """The guests who have not been removed, most chips first.

    It first plays the slips that are due, which cannot be done inside a transaction.
    """
    if catch_up:
        play_due_slips(night.table.slug)
    progress = progress_of(night)
    totals = (
        _counted_rounds(night, final_since=progress.final_since)
        .values_list("player")
        .annotate(result=Sum("returned") - Sum("staked"), rounds=Count("pk"))
    )
    played = {player: (int(net), rounds) for player, net, rounds in totals}
    guests = night.guests.filter(removed_at=None).order_by("number")
    results = [(guest, *played.get(guest.player_id, (0, 0))) for guest in guests]
    places: list[Place] = []
    for guest, net, rounds in sorted(results, key=lambda result: -result[1]):
        rank = places[-1].rank if places and places[-1].net == net else len(places) + 1
        places.append(Place(rank, guest, night.stack + net, net, rounds))
    return Standings(progress, places)


def _counted_rounds(night: Night, *, final_since: datetime | None) -> QuerySet[Round]:
    """A void takes its round out, unless the standings were final by then."""
    rounds = Round.objects.filter(spin__table=night.table.slug).order_by()
    return rounds.exclude(void__at__lte=final_since) if final_since else rounds.filter(void=None)
