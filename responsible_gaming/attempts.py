"""Refused deposits and spins, kept for staff after the transaction that they rolled back."""

from casino.languages.choice import in_english
from casino.languages.sentences import worded
from casino.lock import locked
from casino.models import Player
from casino.refusals import Refusal
from responsible_gaming.models import Attempt
from responsible_gaming.refusals import Watched


def keep(player: Player, refusal: Refusal) -> None:
    if isinstance(refusal, Watched) and refusal.purpose:
        with locked(player) as now, in_english():
            Attempt.objects.create(
                player=player,
                at=now,
                purpose=refusal.purpose,
                code=refusal.code,
                amount=refusal.amount,
                message=worded(refusal.wording),
            )
