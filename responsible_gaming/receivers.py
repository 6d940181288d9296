from datetime import datetime
from typing import Any

from django.db.models import QuerySet
from django.dispatch import receiver

from casino.models import Player
from casino.refusals import Refusal
from casino.signals import namesakes_wanted, player_arrived, player_changed, player_refused
from responsible_gaming import attempts, identity, offer, reviews
from responsible_gaming.models import IdentityMatch, Standing
from wallet.signals import deposit_form_sent, payer_learned, payout_account_changed


@receiver(player_arrived)
def start_protecting(player: Player, now: datetime, **_: Any) -> None:
    Standing.objects.create(player=player, review_due_at=reviews.next_after(now))


@receiver([player_arrived, player_changed])
def compare_identity(player: Player, now: datetime, **_: Any) -> None:
    identity.compare(player, now)


@receiver([payout_account_changed, payer_learned])
def compare_bank_accounts(player: Player, now: datetime, **_: Any) -> None:
    identity.compare_bank_accounts(player, now)


@receiver(deposit_form_sent)
def check_offer(player: Player, **_: Any) -> None:
    offer.check_answered(player)


@receiver(player_refused)
def keep_attempt(player: Player, refusal: Refusal, **_: Any) -> None:
    attempts.keep(player, refusal)


@receiver(namesakes_wanted)
def name_matched_accounts(player_id: int, **_: Any) -> QuerySet[Any]:
    matches = IdentityMatch.objects.all()
    others = matches.filter(player=player_id).values("other")
    return others.union(matches.filter(other=player_id).values("player"))
