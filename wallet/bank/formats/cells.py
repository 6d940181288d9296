"""Dates and amounts as banks, and the spreadsheets that staff open their files in, write them."""

import re
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal

from babel.numbers import is_currency

from wallet.bank.formats.layout import Layout
from wallet.bank.formats.statements import Unreadable, quoted

__all__ = ["amount_in", "day_in", "is_label"]

_TIME = re.compile(r"(?:T|,? )\d?\d:\d\d.*")
_LABEL = re.compile(r"\D*$|[^\W\d]{3}(?!\w*\W{1,2}\d\d?\W{1,2}\d{2,4}\b(?!\W\d\d\d))")
_NAMED_MONTHS = ("%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y")
_AMOUNT = re.compile(r"(\D*?)([.,]?\d(?:[\d.,'’ ]*\d)?[.,]?)(\D*)", re.ASCII)
_MARKS = {"CR": 1, "H": 1, "DR": -1, "DB": -1, "S": -1}
_CURRENCY_SIGN = re.compile(r"[A-Z]{0,2}[$£¥€₹₽₺₴₪]|KR\.?|S?FR\.?|ZŁ|KČ|FT|LEI|")


def is_label(cell: str) -> bool:
    """Whether a cell of the date's column is plainly no date: empty, a title or "Total"."""
    return bool(_LABEL.match(cell))


def day_in(cell: str, layout: Layout) -> date | None:
    """In the layout's format, or in one that is never ambiguous. A time of day is dropped."""
    day = _TIME.sub("", cell[:100])
    for text in (cell[:100], day):
        with suppress(ValueError):
            return layout.day_in(text)
    for form in _plain_forms(layout.date_format):
        with suppress(ValueError):
            return datetime.strptime(day, form).date()  # noqa: DTZ007 (only the day counts)
    return None


def _plain_forms(own: str) -> list[str]:
    """Those that everyone reads one way, unless the layout shows that this bank does not."""
    year_first = [] if re.match(r"%Y.?%d", own) else ["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"]
    dotted = [] if own.startswith("%m") else ["%d.%m.%Y"]
    return [*year_first, *dotted, *_NAMED_MONTHS]


def amount_in(cell: str, layout: Layout) -> tuple[Decimal, str]:
    """The signed amount, and the currency's code if the cell has one."""
    parts = _AMOUNT.fullmatch(re.sub("[−–]", "-", cell)) if len(cell) < 60 else None
    if re.fullmatch(r"[-+]?[\d.,]+E[-+]\d+", cell, re.IGNORECASE):
        raise Unreadable(
            f"{quoted(cell)} has an exponent, so a spreadsheet may have rounded it. "
            "Use the file as the bank gave it."
        )
    if not parts:
        raise Unreadable(f"{quoted(cell)} is not an amount.")
    around = f"{parts[1]} {parts[3]}".upper()
    words = re.sub(r"[-+()]", " ", around).split()
    signs = [_MARKS[word] for word in words if word in _MARKS]
    signs += [-1] * around.count("-") + [-1] * around.count("(")
    codes = [word for word in words if is_currency(word)]
    others = (word for word in words if word not in _MARKS and word not in codes)
    if len(signs) > 1 or len(codes) > 1 or not all(map(_CURRENCY_SIGN.fullmatch, others)):
        raise Unreadable(f"{quoted(cell)} is not an amount.")
    return _figures(parts[2], layout.decimal_mark) * (signs or [1])[0], "".join(codes)


def _figures(text: str, mark: str) -> Decimal:
    whole, _, fraction = text.partition(mark)
    grouped = r"\d*|[1-9]\d{0,2}(?:\D\d\d)*(?:\D\d{3})+"
    if not (re.fullmatch(grouped, whole) and re.fullmatch(r"\d*", fraction)):
        raise Unreadable(f"{quoted(text)} is not an amount with the decimal mark {mark!r}.")
    return Decimal(f"0{re.sub(r'[^0-9]', '', whole)}.{fraction}")
