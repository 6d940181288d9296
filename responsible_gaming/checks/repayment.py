"""What must be paid back to a player who turns out to be under 18.

A child's bets do not stand. So they get back all that they paid in, less what they have been paid,
whether they lost it or won more.
"""

from dataclasses import dataclass

from casino.models import Player
from casino.money import Cents, format_money
from responsible_gaming.models import Check
from wallet.ledger import wallet_of
from wallet.models import Payment
from wallet.payments import total_of


@dataclass(frozen=True)
class Repayment:
    deposited: Cents
    paid_out: Cents
    on_its_way: Cents
    """Withdrawals that wait to be paid."""
    balance: Cents

    def __str__(self) -> str:
        return (
            f"{format_money(self.owed)} must be paid back: {format_money(self.deposited)} "
            f"deposited, less {format_money(self.paid_out)} paid out."
        )

    @property
    def owed(self) -> Cents:
        return max(0, self.deposited - self.paid_out)

    @property
    def adjustment(self) -> Cents:
        """What would make the balance equal to what is still to be withdrawn."""
        return max(0, self.owed - self.on_its_way) - self.balance


def repayment_of(player: Player) -> Repayment:
    def total(kind: str, status: str) -> Cents:
        return total_of(player.payments.filter(kind=kind, status=status))

    return Repayment(
        deposited=total(Payment.Kind.DEPOSIT, Payment.Status.COMPLETED),
        paid_out=total(Payment.Kind.WITHDRAWAL, Payment.Status.COMPLETED),
        on_its_way=total(Payment.Kind.WITHDRAWAL, Payment.Status.PENDING),
        balance=wallet_of(player).balance,
    )


def is_under_age(player: Player) -> bool:
    """Whether staff found so, and no check has passed since."""
    findings = (Check.Result.PASSED, Check.Result.UNDER_AGE)
    decisive = player.checks.filter(kind=Check.Kind.IDENTITY, result__in=findings)
    latest = decisive.order_by("pk").last()
    return latest is not None and latest.result == Check.Result.UNDER_AGE
