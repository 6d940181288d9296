"""The offer of deposit limits that the wallet makes before the first deposit."""

from django.utils.translation import gettext as _

from casino.lock import locked, time_for
from casino.models import Player
from responsible_gaming.bars import bars_of
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import DeclinedOffer, Limit
from responsible_gaming.periods import Period
from responsible_gaming.refusals import NotPossible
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


def stands_before_deposit(player: Player) -> bool:
    """A player who is barred gets no offer, and the deposit itself refuses them, on record."""
    return awaits_answer(player) and not bars_of(player, time_for(player)).refusal()


def check_answered(player: Player) -> None:
    """For a page's form that deposits. Refuses while the offer waits for its answer."""
    if stands_before_deposit(player):
        raise NotPossible(_("First set a deposit limit above, or choose not to."))


def decline(*, player: Player) -> None:
    """Record that the player chose no limit. It does nothing once the offer has been answered."""
    with locked(player) as now:
        if awaits_answer(player):
            DeclinedOffer.objects.create(player=player, at=now)
