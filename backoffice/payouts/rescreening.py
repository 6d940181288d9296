"""Applying the rules for holds again to withdrawals that wait, where a new ground can have come.

Time alone brings none. Each takes an operation under the lock of the player, or of someone with the
same bank account: a new name, account or payer, or a payout that leaves its batch.
"""

from typing import Any

from django.conf import settings

from backoffice.models import ScreeningDue
from backoffice.payouts import holds
from casino.models import Player
from casino.sweeps import for_each
from wallet.models import HoldRules
from wallet.payouts.accounts import sharer_ids

__all__ = ["note_news", "screen_where_due"]


def note_news(player: Player, **_: Any) -> None:
    """Keep the player's news for `screen_where_due`, as the markers sweep clears it."""
    if settings.CASHIER == "bank":
        ScreeningDue.objects.bulk_create(
            [ScreeningDue(player=player, clock=player.clock)],
            update_conflicts=True,
            unique_fields=["player"],
            update_fields=["clock"],
        )


def screen_where_due() -> None:
    """In this order, so that news which the markers sweep clears meanwhile is not missed."""
    if HoldRules.current().holds_payouts:
        for_each(Player.objects.filter(has_news=True), _screen_around)
        for_each(ScreeningDue.objects.select_related("player"), _screen_and_forget)


def _screen_and_forget(due: ScreeningDue) -> None:
    if _screen_around(due.player):
        ScreeningDue.objects.filter(pk=due.pk, clock=due.clock).delete()


def _screen_around(player: Player) -> bool:
    """Their own withdrawals, and those of whoever shares an account. Says if none failed."""
    waiting = holds.unbatched().filter(player__in=[player.pk, *sharer_ids(player)])
    return for_each(waiting.select_related("player"), holds.screen)
