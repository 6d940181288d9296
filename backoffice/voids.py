"""Undoing a round's own bets, by new transfers. Only an approved proposal does it."""

from django.db.models import Sum

from backoffice.refusals import CannotDo
from casino.lock import locked
from casino.money import Cents
from fairness.models import Round, Void
from fairness.rounds import mark_void
from roulette import prison
from roulette.models import Prisoner
from wallet import corrections

_CAME_BACK = (Prisoner.Status.FREED, Prisoner.Status.REFUNDED)


def owed_for(round: Round) -> Cents:
    """Its stakes, less all that its own bets have returned. Below zero, the player owes it."""
    later = round.imprisoned.filter(status__in=_CAME_BACK).aggregate(all=Sum("stake", default=0))
    return int(round.staked - sum(bet["returned"] for bet in round.bets) - later["all"])


def check_not_void(round: Round) -> None:
    if Void.objects.filter(round=round).exists():
        raise CannotDo("This round is void already.")


def void_round(round: Round) -> Void:
    with locked(round.player):
        check_not_void(round)
        owed = owed_for(round)
        prisoners = prison.remove_for_void(round)
        moved = corrections.undo_round(
            player=round.player,
            owed=owed,
            off_table=sum(prisoner["stake"] for prisoner in prisoners),
            reference=round.id,
        )
        return mark_void(round, amount=moved, shortfall=moved - owed, prisoners=prisoners)
