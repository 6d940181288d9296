"""What a shared table's page has that a private one's lacks."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.utils import timezone

from casino.models import Player
from fairness.models import SharedSpin
from fairness.shared import spins
from roulette.shared.due import current_spin
from roulette.shared.placing import place_slip, standing_slip
from roulette.table.sitting import LAST_NUMBERS, Sitting
from roulette.table.slip import Slip
from roulette.table.wheel import turn_to

__all__ = ["page", "put_down"]

FLIGHT = timedelta(seconds=5)
"""From the close until the ball lands on every screen, as in static/roulette/shared/ball.js."""


@dataclass(frozen=True)
class _Number:
    """A spin as the page lists it, in the place of one of the player's own rounds."""

    id: str
    number: int | None
    returned: int = 0
    is_void: bool = False


def put_down(sitting: Sitting, player: Player, server_seed_hash: str) -> None:
    """Bet the layout on that spin, for a page without JavaScript."""
    standing = standing_slip(player, current_spin(sitting.table.slug))
    place_slip(
        player=player,
        slug=sitting.table.slug,
        entries=sitting.slip.entries,
        server_seed_hash=server_seed_hash,
        version=standing.version + 1 if standing else 1,
    )


def page(sitting: Sitting, private: dict[str, Any], *, is_editing: bool) -> dict[str, Any]:
    """The private table's context, with the table's numbers and the chips that are on."""
    spin = current_spin(sitting.table.slug)
    standing = standing_slip(sitting.player, spin) if sitting.player else None
    stakes = standing.stakes if standing else {}
    if stakes and not is_editing:
        sitting.slip = Slip(stakes)

    landed = _landed(spin)
    recent = [_Number(each.server_seed_hash, each.number) for each in landed]
    own = private["last"]
    was_in_it = bool(own and landed and own.spin_id == landed[0].pk)
    last = own if was_in_it else next(iter(recent), None)
    is_clear = private["marked"] and not sitting.slip.stakes
    shown = recent[0].id if recent else ""
    return private | {
        "spin": spin,
        "is_on": bool(stakes) and sitting.slip.stakes == stakes,
        "recent": recent,
        "last": last,
        "number": last and last.number,
        "turn": turn_to(last.number if last else None),
        "marked": is_clear,
        "just_played": is_clear and was_in_it and not own.is_void,
        # Nobody can hurry a ball that is everyone's, so there is no skipping and no autoplay.
        "facts": private["facts"] | {"shared": True, "quickPlay": False, "shown": shown},
    }


def _landed(spin: SharedSpin) -> list[SharedSpin]:
    """The spins before this one, newest first, less one whose ball is still in the air."""
    earlier = spins.closed_spins(spin.table).filter(pk__lt=spin.pk).order_by("-pk")
    closed = list(earlier[:LAST_NUMBERS])
    closed_at = closed[0].closed_at if closed else None
    return closed[1:] if closed_at and closed_at > timezone.now() - FLIGHT else closed
