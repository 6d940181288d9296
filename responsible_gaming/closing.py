"""Closing an account. It erases no exclusion and no ledger."""

from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.idempotency import new_key
from casino.lock import locked
from casino.models import Player
from casino.money import Cents, format_money
from casino.notices import notify
from casino.signals import player_departed
from responsible_gaming import limits, returns, sentences
from responsible_gaming.refusals import NotPossible
from wallet import payments
from wallet.ledger import wallet_of
from wallet.models import Payment
from wallet.pending import lapse_deposit


def close_account(*, player: Player) -> None:
    """Stakes that waited on a table are refunded and paid out, so that nothing is left behind."""
    with locked(player) as now:
        player.refresh_from_db(fields=["closed_at"])
        if player.closed_at:
            return
        if balance := wallet_of(player).balance:
            first = _("Withdraw your balance of %(amount)s first.")
            raise NotPossible(first % {"amount": format_money(balance)})
        for payment in pending_deposits(player):
            lapse_deposit(payment)
        limits.cancel_all_increases(player, now)
        returns.cancel_any_under_way(player, now)
        player_departed.send(Player, player=player, now=now, reason="account_closed")
        message = sentences.account_closed(refunded=pay_out(player))
        player.closed_at, player.is_active = now, False
        player.save(update_fields=["closed_at", "is_active"])
        notify(
            player=player,
            kind="account_closed",
            key="",
            message=message,
            link=reverse("protection:help"),
            email_subject=gettext_lazy("Your account is closed"),
            now=now,
        )


def pending_deposits(player: Player) -> QuerySet[Payment]:
    """Those that closing would cancel."""
    return player.payments.filter(kind=Payment.Kind.DEPOSIT, status=Payment.Status.PENDING)


def pay_out(player: Player) -> Cents:
    """Withdraw the whole balance, if there is any."""
    with locked(player):
        if balance := wallet_of(player).balance:
            payments.withdraw(player=player, amount=balance, key=new_key())
        return balance
