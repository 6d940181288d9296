"""After a rollback of the database, players have seen results that would otherwise come again."""

from casino.models import Player
from casino.paging import in_batches
from fairness import seeds
from fairness.models import SeedPair
from fairness.shared import spins


def retire_all(*, reveal_open_spins: bool = True) -> int:
    """Replace every table's and player's seeds, and count the players. The site may be running.

    The chains end first, so that taking each player's lock plays or drops their slip.
    """
    spins.retire_chains(reveal=reveal_open_spins)
    count = 0
    for player in in_batches(
        Player.objects.filter(pk__in=SeedPair.objects.values("player")), by="pk"
    ):
        seeds.retire(player)
        count += 1
    return count
