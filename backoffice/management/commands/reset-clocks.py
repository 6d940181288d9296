# ruff: noqa: N999 (the file's name is the command's)
from typing import Any

from django.core.management import CommandError
from redis import RedisError

from backoffice import clocks
from casino.caches import forget_counts_dated_ahead
from casino.lock import players_ahead
from casino.paging import in_batches
from casino.startup import SiteCommand
from responsible_gaming.wording import counted, when


class Command(SiteCommand):
    help = "Set back the players' clocks that a machine's wrong clock has left ahead."

    def handle(self, **_: Any) -> None:
        right = held = 0
        for player in in_batches(players_ahead(), by="id"):
            clocks.reset_clock(player)
            if until := clocks.held_until(player):
                held += 1
                self.stdout.write(f"{player.email} has records dated up to {when(until)}.")
            else:
                right += 1
        self.stdout.write(f"Set right the clocks of {counted(right, 'player')}.")
        try:
            forget_counts_dated_ahead()
        except RedisError as error:
            raise CommandError(
                f"Redis failed, and may still count failed sign-ins. Run this again: {error}"
            ) from error
        if held:
            raise CommandError(
                f"{counted(held, 'player')} can withdraw, but cannot play before the time shown. "
                "See “A wrong clock” in docs/operating.md."
            )
