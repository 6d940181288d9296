"""A player's payout account, and who else has used it."""

from datetime import datetime

from django.conf import settings
from django.db.models import Q, QuerySet
from django.urls import reverse

from casino import audit_log
from casino.lock import locked
from casino.models import Player
from casino.notices import notify
from casino.refusals import NotFound
from casino.sql import rows
from wallet import sentences, sql
from wallet.models import LineDecision, LineDetails, Payment, PayoutAccount
from wallet.payouts.numbers import fill_in
from wallet.signals import payout_account_changed

__all__ = [
    "account_of",
    "ask_for_account",
    "check_site_has_bank",
    "give_account",
    "payers_of",
    "sharer_ids",
    "sharers_of",
]

_BROUGHT_A_DEPOSIT = Q(
    kind__in=(LineDecision.Kind.CREDITED, LineDecision.Kind.LINKED),
    payment__kind=Payment.Kind.DEPOSIT,
)


def check_site_has_bank() -> None:
    if settings.CASHIER != "bank":
        raise NotFound


def account_of(player: Player) -> PayoutAccount | None:
    return player.payout_accounts.order_by("pk").last()


def give_account(
    *, player: Player, actor: Player | None = None, reason: str = "", **typed: str
) -> PayoutAccount:
    """Set where withdrawals go, and tell the player. No break or closure stops this.

    `typed` is what `numbers.fill_in` takes. The caller has checked the password, or the right of
    the member of staff who is `actor`.
    """
    check_site_has_bank()
    account = fill_in(PayoutAccount(player=player, actor=actor), **typed)
    with locked(player) as now:
        if Player.objects.filter(pk=player.pk, erased_at__isnull=False).exists():
            raise NotFound
        if (earlier := account_of(player)) and earlier.is_same_as(account):
            return earlier
        account.given_at = now
        account.save()
        audit_log.record(
            actor=actor, action="payout_account_given", player=player, reason=reason, now=now
        )
        player.notices.filter(kind="payout_account_wanted", dismissed_at=None).update(
            dismissed_at=now
        )
        notify(
            player=player,
            kind="payout_account_given",
            key=account.pk,
            message=sentences.payout_account_given(ending=account.account[-4:]),
            link=reverse("wallet:payout_account"),
            email_subject=sentences.PAYOUT_ACCOUNT,
            now=now,
        )
        payout_account_changed.send(Player, player=player, now=now)
        return account


def ask_for_account(withdrawal: Payment, now: datetime) -> None:
    """Ask a player who has given no account where this withdrawal is to go."""
    if not account_of(withdrawal.player):
        notify(
            player=withdrawal.player,
            kind="payout_account_wanted",
            key=withdrawal.id,
            message=sentences.payout_account_wanted(amount=withdrawal.amount),
            link=reverse("wallet:payout_account"),
            email_subject=sentences.PAYOUT_ACCOUNT,
            now=now,
        )


def payers_of(player: Player) -> QuerySet[LineDetails]:
    """Who sent each of the player's deposits, as the bank's statements say."""
    deposits = LineDecision.objects.filter(_BROUGHT_A_DEPOSIT, payment__player=player)
    return LineDetails.objects.filter(line__in=deposits.values("line"))


def sharers_of(player: Player) -> QuerySet[Player]:
    """The other players who have given, or deposited from, an account that this one has too."""
    return Player.objects.filter(pk__in=sharer_ids(player))


def sharer_ids(player: Player) -> list[int]:
    return [other for (other,) in rows(sql.SHARERS, player.pk, player.pk, player.pk)]
