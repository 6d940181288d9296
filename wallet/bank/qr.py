"""The QR code from which a banking app fills in a transfer in euros (EPC069-12, version 002)."""

from django.conf import settings

from casino.money import as_decimal
from casino.rendering import qr
from wallet.models import Payment, SiteAccount
from wallet.payouts.numbers import sepa_name

__all__ = ["code_for"]


def code_for(deposit: Payment, to: SiteAccount) -> str:
    """The picture as a `data:` address, or nothing where the standard does not apply."""
    if settings.CURRENCY != "EUR" or not to.is_iban:
        return ""
    return qr.picture_of(_payload(deposit, to))


def _payload(deposit: Payment, to: SiteAccount) -> str:
    """The two empty lines are for a purpose code and an ISO 11649 reference, which ours is not."""
    payee = to.bank_code, sepa_name(to.holder), to.account
    amount = f"EUR{as_decimal(deposit.amount)}"
    return "\n".join(["BCD", "002", "1", "SCT", *payee, amount, "", "", deposit.reference])
