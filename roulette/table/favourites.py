"""Keeping layouts under a name."""

from casino.lock import locked
from casino.models import Player
from casino.refusals import Invalid
from roulette.models import Favourite
from roulette.table.slip import Stakes

MOST = 15


def save_favourite(*, player: Player, name: str, stakes: Stakes) -> Favourite:
    if not stakes:
        raise Invalid("Place some chips first, and then save them here.")
    with locked(player):
        names = [favourite.name.casefold() for favourite in player.favourites.all()]
        if name.casefold() in names:
            raise Invalid("You already have a favourite with this name.", field="name")
        if len(names) >= MOST:
            raise Invalid(f"You can keep {MOST} favourites. Delete one to make room.")
        return Favourite.objects.create(player=player, name=name, stakes=stakes)
