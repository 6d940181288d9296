"""What lies on the big screen's layout, and whether the ball is still rolling."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from fairness.models import SharedSpin
from fairness.shared import spins
from roulette.models import Night
from roulette.rules.spots import SPOTS
from roulette.shared.due import current_spin

__all__ = ["Scene", "scene_of"]

RECENT = 10


@dataclass(frozen=True)
class Scene:
    spin: SharedSpin
    """The last spin's chips stay until someone bets on the next."""
    closed: list[SharedSpin]
    """The latest few, newest first."""
    is_rolling: bool
    """The number is drawn, but this page's ball has not landed. Nothing may give it away."""

    @property
    def last(self) -> SharedSpin | None:
        return self.closed[0] if self.closed else None

    @property
    def number(self) -> int | None:
        return None if self.is_rolling else self.spin.number

    @property
    def bets(self) -> list[dict[str, Any]]:
        """Once the ball has landed, the losing chips are swept away."""
        return [
            {"spot": spot, "stake": stake}
            for spot, stake in self.spin.stakes.items()
            if stake and (self.number is None or self.number in SPOTS[spot].numbers)
        ]


def scene_of(night: Night, *, landed: str | None = None) -> Scene:
    """`landed` is the hash of the last spin that the page has shown. A new page gives none."""
    spin = current_spin(night.table.slug)
    closed = spins.closed_spins(night.table.slug).filter(pk__lt=spin.pk)
    recent = list(closed.order_by("-pk")[:RECENT])
    if not recent or spin.closes_at:
        return Scene(spin, recent, is_rolling=False)
    is_unseen = landed not in (None, recent[0].server_seed_hash)
    return Scene(recent[0], recent, is_rolling=is_unseen and timezone.now() < spin.opens_at)
