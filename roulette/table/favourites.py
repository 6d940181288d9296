"""Keeping layouts under a name."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.lock import locked
from casino.models import Player
from casino.refusals import Invalid
from roulette.models import Favourite
from roulette.table.slip import Stakes

MOST = 15


def save_favourite(*, player: Player, name: str, stakes: Stakes) -> Favourite:
    if not stakes:
        raise Invalid(_("Place some chips first, and then save them here."))
    with locked(player):
        names = [favourite.name.casefold() for favourite in player.favourites.all()]
        if name.casefold() in names:
            raise Invalid(_("You already have a favourite with this name."), field="name")
        if len(names) >= MOST:
            full = ngettext(
                "You can keep %(most)s favourite. Delete it to make room.",
                "You can keep %(most)s favourites. Delete one to make room.",
                MOST,
            )
            raise Invalid(full % {"most": MOST})
        return Favourite.objects.create(player=player, name=name, stakes=stakes)
