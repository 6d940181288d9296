"""Player protection, as the wallet's guard."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.conf import settings

from casino.money import Cents
from casino.refusals import Refusal
from wallet.guards import Purpose
from wallet.ledger import Wallet


class EmailUnverified(Refusal):
    code = "email_unverified"
    message = "Confirm your e-mail address first, with the link that we sent you."


class Protection:
    def __init__(self, wallet: Wallet, purpose: Purpose, now: datetime) -> None:
        self.player = wallet.player

    def admit(self) -> None:
        pass

    def check_deposit(self, amount: Cents) -> None:
        self._require_verified_address()

    def check_stake(self, amount: Cents) -> None:
        self._require_verified_address()

    def note_spin(self, *, staked: Cents, returned: Cents) -> None:
        pass

    def _require_verified_address(self) -> None:
        verified = EmailAddress.objects.filter(user=self.player, verified=True)
        if settings.VERIFIED_EMAIL_REQUIRED and not verified.exists():
            raise EmailUnverified
