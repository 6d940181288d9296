"""What a guest's own pages show of their night."""

from typing import Any

from casino.models import Player
from roulette.models import Guest, Table
from roulette.nights.betting import obstacle_to
from roulette.nights.progress import nights
from roulette.nights.standings import standings_of

__all__ = ["context_for", "guest_at"]


def guest_at(table: Table, player: Player | None) -> Guest | None:
    """Nicknames are for those who joined, and not for all who know the table's address."""
    if table.is_listed or player is None:
        return None
    guests = Guest.objects.filter(player=player, night__in=nights().filter(table=table))
    return guests.select_related("night__table").first()


def context_for(guest: Guest) -> dict[str, Any]:
    standings = standings_of(guest.night)
    return {
        "night": guest.night,
        "standings": standings,
        "own": standings.place_of(guest.player_id),
        "obstacle": obstacle_to(guest, standings.progress),
    }
