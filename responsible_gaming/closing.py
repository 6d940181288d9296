"""Closing an account. It erases no exclusion and no ledger."""

from django.urls import reverse

from casino.idempotency import new_key
from casino.lock import locked
from casino.models import Player
from casino.money import Cents, format_money
from casino.notices import notify
from casino.signals import player_departed
from responsible_gaming import limits, returns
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
            raise NotPossible(f"Withdraw your balance of {format_money(balance)} first.")
        pending = player.payments.filter(kind=Payment.Kind.DEPOSIT, status=Payment.Status.PENDING)
        for payment in pending:
            lapse_deposit(payment)
        limits.cancel_all_increases(player, now)
        returns.cancel_any_under_way(player, now)
        player_departed.send(Player, player=player, now=now, reason="account_closed")
        message = "Your account is closed."
        if refunded := pay_out(player):
            message += f" {format_money(refunded)} that waited on a table was withdrawn for you."
        player.closed_at, player.is_active = now, False
        player.save(update_fields=["closed_at", "is_active"])
        notify(
            player=player,
            kind="account_closed",
            key="",
            message=message,
            link=reverse("protection:help"),
            email_subject="Your account is closed",
            now=now,
        )


def pay_out(player: Player) -> Cents:
    """Withdraw the whole balance, if there is any."""
    with locked(player):
        if balance := wallet_of(player).balance:
            payments.withdraw(player=player, amount=balance, key=new_key())
        return balance
