"""The signs and words that people write for a currency."""

import unicodedata
from contextlib import suppress
from functools import cache

from babel import Locale, UnknownLocaleError
from babel.languages import get_official_languages
from babel.numbers import get_currency_name, get_currency_symbol

from casino.money.writing import LOCALE, locale_of

# Everyday spellings that CLDR does not record.
_HABITS = {
    "BGN": "lv",
    "CAD": "C$ Can$",
    "CHF": "Fr SFr Frs",
    "CNY": "元 RMB",
    "CZK": "Kc",
    "DKK": "Dkr",
    "GBP": "quid",
    "INR": "Rs",
    "LKR": "Rs",
    "MXN": "Mex$",
    "NOK": "Nkr",
    "NPR": "Rs",
    "PLN": "zl",
    "RUB": "руб р",
    "SEK": "Skr",
    "SGD": "S$",
    "TRY": "TL",
    "UAH": "грн",
    "ZAR": "R",
}


def folded(sign: str) -> str:
    """A sign without its case, width, spaces and dots: "Kr." is "kr", and "$ CA" is "$ca"."""
    text = unicodedata.normalize("NFKC", sign).lower()
    return "".join(each for each in text if each not in ". " and unicodedata.category(each) != "Cf")


@cache
def signs_of(currency: str, language: str | None) -> frozenset[str]:
    """Those of the reader's language, of English and of the currency's own country, folded."""
    country = currency[:2]  # ISO 4217 begins a national currency's code so
    locales = [Locale(LOCALE), locale_of(language), *_locales_in(country)]
    signs = {currency, *_HABITS.get(currency, "").split()}
    for locale in locales:
        symbol = get_currency_symbol(currency, locale)
        signs.add(symbol)
        for bare in (each for each in symbol if unicodedata.category(each) == "Sc"):
            signs |= {bare, country + bare, bare + country, currency + bare, bare + currency}
        for name in (get_currency_name(currency, count, locale) for count in (1, 10)):
            signs |= {name, *(word for word in name.split() if len(word) > 3)}
    return frozenset(map(folded, signs))


def _locales_in(country: str) -> list[Locale]:
    found = []
    for language in get_official_languages(country, de_facto=True):
        with suppress(UnknownLocaleError, ValueError):
            found.append(Locale.parse(f"{language}_{country}"))
    return found
