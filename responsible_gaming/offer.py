"""The offer of deposit limits that the wallet makes before the first deposit."""

from casino.lock import locked
from casino.models import Player
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import DeclinedOffer, Limit
from responsible_gaming.periods import Period
from wallet.models import Payment


def is_made_to(player: Player) -> bool:
    own = player.limits.filter(kind=Limit.Kind.DEPOSIT).exclude(amount=None).count()
    if profile().requires_deposit_limits:
        return own < len(Period)
    return not (
        own
        or player.payments.filter(kind=Payment.Kind.DEPOSIT).exists()
        or DeclinedOffer.objects.filter(player=player).exists()
    )


def awaits_answer(player: Player) -> bool:
    """Whether the wallet shows the offer in place of its deposit form. The API does not ask."""
    return profile().offer_needs_answer and is_made_to(player)


def decline(*, player: Player) -> None:
    """Record that the player chose no limit. It does nothing once the offer has been answered."""
    with locked(player) as now:
        if awaits_answer(player):
            DeclinedOffer.objects.create(player=player, at=now)
