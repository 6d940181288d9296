"""After a rollback of the database, players have seen results that would otherwise come again."""

from casino.models import Player
from casino.paging import in_batches
from fairness import seeds
from fairness.models import SeedPair


def retire_all() -> int:
    """Replace every player's seeds, and count the players. The site may be running."""
    count = 0
    for player in in_batches(
        Player.objects.filter(pk__in=SeedPair.objects.values("player")), by="pk"
    ):
        seeds.retire(player)
        count += 1
    return count
