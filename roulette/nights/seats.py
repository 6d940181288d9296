"""What a guest's own pages show of their night."""

from typing import Any

from casino.models import Player
from roulette.models import Guest, Night, Table
from roulette.nights.betting import obstacle_to
from roulette.nights.progress import nights, stage_of, with_stages
from roulette.nights.standings import standings_of

__all__ = ["context_for", "guest_at", "nights_under_way"]


def guest_at(table: Table, player: Player | None) -> Guest | None:
    """Nicknames are for those who joined, and not for all who know the table's address."""
    if table.is_listed or player is None:
        return None
    guests = Guest.objects.filter(player=player, night__in=nights().filter(table=table))
    return guests.select_related("night__table").first()


def nights_under_way(player: Player) -> list[Night]:
    """Those that the player is a guest at and that are not over. No public list leads to them."""
    joined = nights().filter(guests__player=player, guests__removed_at=None).order_by("-pk")
    return [night for night in with_stages(joined) if stage_of(night) != "finished"]


def context_for(guest: Guest) -> dict[str, Any]:
    standings = standings_of(guest.night)
    return {
        "night": guest.night,
        "standings": standings,
        "own": standings.place_of(guest.player_id),
        "obstacle": obstacle_to(guest, standings.progress),
    }
