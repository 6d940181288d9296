"""What a player did between two moments, in a few figures."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Count, Expression, F, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce

from casino.models import Player
from casino.money import Cents
from fairness.models import Void
from responsible_gaming.activity import plays_during
from responsible_gaming.periods import Span
from wallet.models import Payment, Transfer


@dataclass(frozen=True)
class Figures:
    spins: int
    staked: Cents
    returned: Cents
    deposits: int
    deposited: Cents
    withdrawn: Cents
    sessions: int
    time: timedelta
    refusals: int
    voids: int = 0
    """How many of the spins are void by now. The stakes and returns still count them."""
    voided: Cents = 0
    """What those voids moved."""

    @property
    def net(self) -> Cents:
        return self.returned - self.staked


def figures_of(player: Player, since: datetime, before: datetime) -> Figures:
    rounds = player.rounds.filter(played_at__gte=since, played_at__lt=before).aggregate(
        spins=Count("*"), stakes=Sum("staked", default=0), returns=Sum("returned", default=0)
    )
    voids = Void.objects.filter(
        round__player=player, round__played_at__gte=since, round__played_at__lt=before
    ).aggregate(voids=Count("*"), voided=Sum("amount", default=0))
    is_deposit = Q(kind=Payment.Kind.DEPOSIT, status=Payment.Status.COMPLETED)
    payments = player.payments.filter(created_at__gte=since, created_at__lt=before).aggregate(
        deposits=Count("pk", filter=is_deposit),
        deposited=Sum("amount", filter=is_deposit, default=0),
        withdrawn=Sum("amount", filter=Q(kind=Payment.Kind.WITHDRAWAL), default=0),
    )
    plays = plays_during(player, Span(since, before))
    return Figures(
        spins=rounds["spins"],
        staked=rounds["stakes"],
        returned=rounds["returns"],
        sessions=len(plays),
        time=sum((end - start for start, end in plays), timedelta()),
        refusals=player.attempts.filter(at__gte=since, at__lt=before).count(),
        **payments,
        **voids,
    )


def net_since(moment: datetime, *, player: str = "player") -> Expression:
    """For a list: the net result of the player whose id is in that column, by two look-ups."""

    def net(transfers: QuerySet[Transfer]) -> Coalesce:
        latest = transfers.filter(player=OuterRef(player)).order_by("-created_at", "-number")
        result = latest.values(net=F("total_returned") - F("total_staked"))
        return Coalesce(Subquery(result[:1]), 0)

    return net(Transfer.objects.all()) - net(Transfer.objects.filter(created_at__lt=moment))
