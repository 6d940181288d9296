"""Amounts in whatever currency a statement is in."""

from decimal import Decimal

from django.conf import settings

from casino.money import format_money
from wallet.bank.formats.statements import decimals_of

__all__ = ["format_amount"]


def format_amount(amount: int, currency: str) -> str:
    if currency == settings.CURRENCY:
        return format_money(amount)
    figures = Decimal(abs(amount)).scaleb(-decimals_of(currency))
    return f"{'−' * (amount < 0)}{currency}\u00a0{figures:,f}"
