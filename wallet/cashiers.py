"""How money reaches the site and leaves it. A payment provider would be one more `Cashier`."""

from datetime import timedelta
from typing import Protocol

from django.conf import settings

from wallet.models import Payment


class Cashier(Protocol):
    """Called under the player's lock, so it may not wait on a network.

    A payment that it leaves pending is ended later, through `wallet.pending`.
    """

    def take_in(self, deposit: Payment) -> Payment.Status: ...

    def pay_out(self, withdrawal: Payment) -> Payment.Status: ...


class PlayMoney:
    def take_in(self, deposit: Payment) -> Payment.Status:
        return Payment.Status.COMPLETED

    def pay_out(self, withdrawal: Payment) -> Payment.Status:
        return Payment.Status.COMPLETED


class BankTransfer:
    """Staff watch the bank account, and say when money has arrived or left."""

    WAIT = timedelta(days=7)

    def take_in(self, deposit: Payment) -> Payment.Status:
        deposit.lapses_at = deposit.created_at + self.WAIT
        return Payment.Status.PENDING

    def pay_out(self, withdrawal: Payment) -> Payment.Status:
        return Payment.Status.PENDING


CASHIERS: dict[str, Cashier] = {"play": PlayMoney(), "bank": BankTransfer()}


def cashier() -> Cashier:
    return CASHIERS[settings.CASHIER]
