"""What a statement says, whatever its format."""

import re
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from babel.numbers import get_currency_precision

from casino.money.currencies import CURRENCIES

__all__ = [
    "Balance",
    "Line",
    "NeedsLayout",
    "Statement",
    "Unreadable",
    "decimals_of",
    "minor_units",
    "quoted",
    "tidy",
]

_MOST = 10**15  # a database's integer holds a statement's sum of these


class Unreadable(Exception):
    """The message tells staff why, in one line."""


class NeedsLayout(Unreadable):
    """The file may be a CSV, whose columns have to be pointed out."""


@dataclass(frozen=True, slots=True)
class Line:
    """One booked transaction."""

    amount: int
    """In minor units of `currency`. Money in is above zero."""
    currency: str
    booked: date
    text: str = ""
    """All that may hold a reference. There may be a space wherever the bank wrapped it."""
    message: str = ""
    """The part of `text` that is not the bank's own numbering, which differs between exports."""
    name: str = ""
    """The other party's, as is `account`, where the file gives them."""
    account: str = ""
    is_reversal: bool = False
    """The bank undid or returned an earlier transaction."""


@dataclass(frozen=True, slots=True)
class Balance:
    amount: int
    day: date


@dataclass(frozen=True, slots=True)
class Statement:
    """One account's lines. A CSV or a notification has no balances, and a CSV no account."""

    format: str
    account: str
    currency: str
    lines: list[Line]
    opening: Balance | None = None
    closing: Balance | None = None

    @property
    def unexplained(self) -> int | None:
        """By how much the closing balance is above what the lines add up to."""
        if not (self.opening and self.closing):
            return None
        return self.closing.amount - self.opening.amount - sum(line.amount for line in self.lines)


def decimals_of(currency: str) -> int:
    return 2 if currency in CURRENCIES else get_currency_precision(currency)


def minor_units(amount: Decimal, currency: str) -> int:
    if not re.fullmatch("[A-Z]{3}", currency):
        raise Unreadable(f"{quoted(currency)} is not a currency's code, such as EUR.")
    scaled = amount.scaleb(decimals_of(currency))
    if abs(scaled) > _MOST:
        raise Unreadable(f"{quoted(amount)} is too large for an amount.")
    if scaled != int(scaled):
        raise Unreadable(f"{quoted(amount)} has more decimals than {currency} has.")
    return int(scaled)


def tidy(*texts: str | None) -> str:
    """The texts on one line, without control characters."""
    return " ".join(re.sub(r"[\x00-\x1f\x7f]", " ", " ".join(filter(None, texts))).split())


def quoted(value: object) -> str:
    """A piece of the file, short and safe enough for a message."""
    return repr(str(value)[:40])
