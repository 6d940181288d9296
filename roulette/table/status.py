"""What an open table page asks from time to time, and after it has lost the connection."""

from typing import Any

from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe

from casino.accounts.access import player_or_none
from casino.accounts.idle import background
from casino.idempotency import checked_key
from casino.lock import wait_for_operation
from casino.models import Player
from fairness.rounds import round_with_key, voided_among_latest
from roulette.api.serializers import RoundSerializer
from roulette.table.sitting import LAST_NUMBERS, Sitting
from roulette.tables import find_table

__all__ = ["status"]


@background
@require_safe
def status(request: HttpRequest, slug: str) -> JsonResponse:
    """With `?key=`, `round` is the spin that had that idempotency key, or null if none did."""
    player, key = player_or_none(request), request.GET.get("key")
    round = _round_played(player, checked_key(key)) if player and key else None
    sitting = Sitting(find_table(slug), player)
    return JsonResponse(
        {
            "player": str(player.public_id) if player else "",
            "balance": sitting.balance,
            "call": sitting.call,
            "voided": voided_among_latest(player, slug, LAST_NUMBERS) if player else [],
            "round": round,
        }
    )


def _round_played(player: Player, key: str) -> dict[str, Any] | None:
    wait_for_operation(player)  # a spin that is under way would pass for unplayed
    round = round_with_key(player, key)
    return RoundSerializer(round).data if round else None
