"""What the bank's statements say about a player."""

from django.db.models import Q

from casino.models import Player
from wallet.bank.review import waiting_lines
from wallet.models import BankLine, BankReturn, LineDetails

NO_PAYER: dict[str, object] = {"name": "", "sealed_account": "", "account_fingerprint": ""}
NO_DETAILS = NO_PAYER | {"sealed_text": ""}


def forget_stray_lines(player: Player) -> None:
    """Blank the settled lines that quote nobody's payment, but have this player's account or name.

    Call it while the player's own lines still say which accounts those are.
    """
    own = LineDetails.objects.filter(line__decisions__payment__player=player)
    accounts = own.exclude(account_fingerprint="").values("account_fingerprint")
    theirs = (
        Q(details__account_fingerprint__in=accounts)
        | Q(details__account_fingerprint__in=player.payout_accounts.values("account_fingerprint"))
        | Q(details__name__iexact=player.get_full_name())
    )
    strays = (
        BankLine.objects.filter(theirs)
        .exclude(decisions__payment__isnull=False)
        .exclude(pk__in=waiting_lines())
        .exclude(bank_return__status=BankReturn.Status.PENDING)
    )
    lines = list(strays.values_list("pk", flat=True))
    LineDetails.objects.filter(line__in=lines).update(**NO_DETAILS)
    BankReturn.objects.filter(line__in=lines).update(**NO_PAYER)
