"""Amounts are integers in minor units. This module writes them for people, and reads them back."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import TypeAlias

from babel.numbers import format_currency, get_currency_symbol
from django.conf import settings

Cents: TypeAlias = int

UNIT: Cents = 100
MAX_AMOUNT: Cents = 10**12
LOCALE = "en"

_TYPED = re.compile(
    r"""
    (?P<whole> \d* | [1-9]\d{0,2} (?P<group>[,. ']) \d{3} (?: (?P=group) \d{3} )* )
    (?: (?P<point>[.,]) (?P<fraction>\d*) )?
    """,
    re.VERBOSE | re.ASCII,
)
_THOUSAND_WITH_COMMA = re.compile(r"[1-9]\d{0,2},\d{3}", re.ASCII)
_THOUSAND_OR_FRACTION = re.compile(r"[1-9]\d{0,2}\.\d{3}", re.ASCII)
_NOT_AN_AMOUNT = "Enter an amount in figures, such as 25 or 25.50."


class UnreadableAmount(ValueError):
    """The message says why, to the person who typed it."""


def as_decimal(cents: Cents) -> Decimal:
    return Decimal(cents).scaleb(-2)


def format_money(cents: Cents, *, short: bool = False, signed: bool = False) -> str:
    """Write "$1,234.50". `short` drops ".00", and `signed` marks a gain with a plus."""
    text = _formatted(abs(cents), settings.CURRENCY)
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    return sign + (text.removesuffix(".00") if short else text)


def currency_symbol() -> str:
    return get_currency_symbol(settings.CURRENCY, LOCALE)


def parse_money(typed: str) -> Cents:
    """Read an amount as people type it, and never guess or round.

    Babel's parser would read "25,50" as 2550, and take "NaN" and "1e3".
    """
    negative, digits = _sign_and_digits(typed)
    if _THOUSAND_OR_FRACTION.fullmatch(digits):
        raise UnreadableAmount(
            f"{digits} could mean two things: {digits.replace('.', '')}, or an amount with a "
            "fraction of a cent. Write it without the dot, or with two decimals."
        )
    if _THOUSAND_WITH_COMMA.fullmatch(digits):
        digits = digits.replace(",", "")
    match = _TYPED.fullmatch(digits) if len(digits) <= 40 else None
    if not match or not (match["whole"] or match["fraction"]):
        raise UnreadableAmount(_NOT_AN_AMOUNT)
    if match["point"] and match["point"] == match["group"]:
        raise UnreadableAmount(_NOT_AN_AMOUNT)
    fraction = match["fraction"] or ""
    if len(fraction) > 2:
        raise UnreadableAmount("An amount cannot have a fraction of a cent. Use two decimals.")
    cents = int(re.sub(r"\D", "", match["whole"]) + fraction.ljust(2, "0"))
    return -cents if negative else cents


def _sign_and_digits(typed: str) -> tuple[bool, str]:
    text = " ".join(typed.replace("−", "-").replace("’", "'").split())
    marks = "|".join(map(re.escape, (settings.CURRENCY, currency_symbol())))
    text = re.sub(rf"^([-+]?) ?(?:{marks}) ?| ?(?:{marks})$", r"\1", text, count=1, flags=re.I)
    return text.startswith("-"), re.sub(r"^[-+] ?", "", text)


@lru_cache(maxsize=4096)
def _formatted(cents: Cents, currency: str) -> str:
    return format_currency(as_decimal(cents), currency, locale=LOCALE)
