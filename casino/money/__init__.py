"""Amounts are integers in minor units. This package writes them for people, and reads them back."""

from casino.money.amounts import MAX_AMOUNT, UNIT, Cents, as_decimal
from casino.money.reading import UnreadableAmount, parse_money
from casino.money.script import for_scripts
from casino.money.writing import LOCALE, currency_symbol, format_figures, format_money

__all__ = [
    "LOCALE",
    "MAX_AMOUNT",
    "UNIT",
    "Cents",
    "UnreadableAmount",
    "as_decimal",
    "currency_symbol",
    "for_scripts",
    "format_figures",
    "format_money",
    "parse_money",
]
