"""What payouts and batch files say about a player."""

from datetime import datetime

from django.db.models import Q, QuerySet

from casino.models import Player
from wallet.models import BatchFile, Payout
from wallet.models.payouts import Payouts

NO_ACCOUNT: dict[str, object] = dict.fromkeys(
    ("holder", "bank_code", "sealed_account", "account_fingerprint"), ""
)


def batches_under_way(player: Player, now: datetime) -> QuerySet[Payout]:
    """Others' unpaid payouts in a file that names the player. The bank may still need that file."""
    theirs = _payouts_of(player).listed().filter(batch__status="approved")
    return Payout.objects.unpaid().filter(batch__in=theirs.values("batch"))


def forget_payouts(player: Player) -> None:
    """Call it once the player's returns are blanked, since not all of those say whose they are."""
    blanked = Payout.objects.filter(bank_return__sealed_account="").exclude(sealed_account="")
    theirs = Payout.objects.filter(Q(pk__in=_payouts_of(player)) | Q(pk__in=blanked))
    BatchFile.objects.filter(batch__in=theirs.listed().values("batch")).delete()
    theirs.update(**NO_ACCOUNT)


def _payouts_of(player: Player) -> Payouts:
    return Payout.objects.filter(Q(payment__player=player) | Q(bank_return__player=player))
