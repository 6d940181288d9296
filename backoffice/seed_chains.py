"""What an Operator does to a shared table's chain of seeds."""

from django.db.models import QuerySet

from backoffice.models import Right
from backoffice.roles import require
from casino.models import Player
from fairness.models import SeedChain
from fairness.shared import client_seeds

__all__ = ["announce_client_seed", "awaiting_a_value", "enter_client_seed"]


def awaiting_a_value() -> QuerySet[SeedChain]:
    """Chains whose announced client seed has yet to be entered."""
    return SeedChain.objects.filter(announcement__isnull=False, client_seed=None, ended_at=None)


def announce_client_seed(
    *, actor: Player, table: str, announcement: str, at_once: bool = False
) -> SeedChain:
    """Replace the table's next chain by one that waits for a public value."""
    require(actor, Right.CHANGE_SETUP)
    return client_seeds.announce(
        actor=actor, table=table, announcement=announcement, at_once=at_once
    )


def enter_client_seed(*, actor: Player, chain: SeedChain, client_seed: str) -> None:
    require(actor, Right.CHANGE_SETUP)
    client_seeds.enter(actor=actor, chain=chain, client_seed=client_seed)
