"""Writing an amount of the site's currency in the active language."""

from functools import cache, lru_cache

from babel import Locale, UnknownLocaleError
from babel.numbers import format_currency, get_currency_symbol, get_decimal_symbol
from django.conf import settings
from django.utils.translation import get_language, to_locale

from casino.money.amounts import Cents, as_decimal

LOCALE = "en"
"""For when no language is active, or Babel does not know the one that is."""


def format_money(cents: Cents, *, short: bool = False, signed: bool = False) -> str:
    """Write "$1,234.50" or "1 234,50 kr". `short` drops ".00", and `signed` marks a gain."""
    sign = "−" if cents < 0 else "+" if signed and cents else ""
    return sign + _formatted(abs(cents), settings.CURRENCY, get_language(), short)


def format_figures(cents: Cents) -> str:
    """Write "1234.50" or "1234,50", as it would be typed in a field."""
    return str(as_decimal(cents)).replace(".", decimal_point())


def currency_symbol() -> str:
    return get_currency_symbol(settings.CURRENCY, locale_of(get_language()))


def decimal_point() -> str:
    return get_decimal_symbol(locale_of(get_language()))


@cache
def locale_of(language: str | None) -> Locale:
    try:
        return Locale.parse(to_locale(language or LOCALE))
    except (UnknownLocaleError, ValueError):
        return Locale(LOCALE)


@lru_cache(maxsize=4096)
def _formatted(cents: Cents, currency: str, language: str | None, short: bool) -> str:
    locale = locale_of(language)
    # CLDR's own count of decimals is a habit of display: it would round away the forint's.
    text = format_currency(as_decimal(cents), currency, locale=locale, currency_digits=False)
    if short and not cents % 100:
        before, _, after = text.rpartition("00")
        return before[:-1] + after
    return text
