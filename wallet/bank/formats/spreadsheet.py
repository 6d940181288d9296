"""A bank's CSV, by a layout. A row that may be a transaction is read or refused, never skipped."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from decimal import Decimal
from itertools import islice, zip_longest

from wallet.bank.formats.cells import amount_in, day_in, is_label
from wallet.bank.formats.layout import Layout
from wallet.bank.formats.statements import Line, Statement, Unreadable, minor_units, quoted, tidy

__all__ = ["read", "rows_of"]

_SWALLOWED_ROW = re.compile(r"[\r\n][^\r\n]{0,40}\d[-./]\d\d?[-./]\d{2,4}\"?[,;\t|]")
_REFERENCE = re.compile(r"FW[2-9A-HJKMNP-Z]{12}", re.IGNORECASE)
_NUMBERING = re.compile(r"[\W\d]*|[^\s\d]*\d\S*")
_MARKED = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}
_FIRST_ROWS = 100


@dataclass
class _Transaction:
    number: int
    day: date
    rows: list[list[str]]
    """Its own, and those on which its description goes on."""


def rows_of(content: bytes, *, encoding: str, delimiter: str) -> Iterator[list[str]]:
    """Each row's cells, without the spaces and the `="…"` that banks put around them.

    A file that states its encoding, by a byte order mark, is believed.
    """
    encoding = _MARKED.get(content[:3]) or _MARKED.get(content[:2]) or encoding
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise Unreadable(f"The file is not in the encoding {encoding}. Choose another.") from None
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        for row in rows:
            if any(cell.count(delimiter) > 2 and _SWALLOWED_ROW.search(cell) for cell in row):
                raise Unreadable(f"A quotation mark before line {rows.line_num} is never closed.")
            yield [re.sub(r'^="(.*)"$', r"\1", tidy(cell)) for cell in row]
    except csv.Error as error:
        raise Unreadable(f"Line {rows.line_num} is not CSV: {error}.") from None


def read(content: bytes, layout: Layout, currency: str) -> Statement:
    currency = (layout.currency or currency).upper()
    layout = _as_saved(content, layout)
    rows = rows_of(content, encoding=layout.encoding, delimiter=layout.delimiter)
    lines = []
    for found in _transactions(rows, layout):
        try:
            lines += _line(found, layout, currency)
        except Unreadable as error:
            raise Unreadable(f"Row {found.number}: {error}") from None
    return Statement("csv", "", lines[0].currency if lines else currency, lines)


def _as_saved(content: bytes, layout: Layout) -> Layout:
    """With the delimiter that puts a date and an amount in their columns, its own if that does.

    A spreadsheet saves a bank's file with the delimiter of its user's country.
    """
    for delimiter in dict.fromkeys(f"{layout.delimiter},;\t|"):
        with suppress(Unreadable):  # reading it says why
            rows = rows_of(content, encoding=layout.encoding, delimiter=delimiter)
            for row in islice(rows, layout.skip_rows + _FIRST_ROWS):
                if _has_money(row, layout) and day_in(_cell(row, layout.date_column), layout):
                    return replace(layout, delimiter=delimiter)
    return layout


def _transactions(rows: Iterator[list[str]], layout: Layout) -> Iterator[_Transaction]:
    found: _Transaction | None = None
    header: list[str] = []
    has_figures, may_go_on, widest = False, False, 0
    for number, row in enumerate(rows, 1):
        cell = _cell(row, layout.date_column)
        if number < layout.skip_rows:
            continue
        day, has_money = day_in(cell, layout), _has_money(row, layout)
        if day and number == layout.skip_rows and has_money:
            raise Unreadable(
                f"Row {number} is a transaction, but the layout skips it as the header."
            )
        if day and number > layout.skip_rows:
            _check_width(row, header, number, layout)
            if found:
                yield found
            found, may_go_on = _Transaction(number, day, [row]), True
        elif has_money and not is_label(cell) and number > layout.skip_rows:
            raise Unreadable(
                f"Row {number}: {quoted(cell)} is not a date as {layout.date_format}. "
                "Check the layout's date column and format."
            )
        elif found and may_go_on and any(row) and not (cell or has_money):
            found.rows.append(row)
        else:
            may_go_on, widest = False, max(widest, len(row))
            header = row if any(row) and not found else header
            has_figures |= number > layout.skip_rows and bool(re.search(r"\d[.,]\d", " ".join(row)))
    if found:
        yield found
    elif has_figures or widest <= max(layout.money_columns):
        raise Unreadable(
            f"No row has a date as {layout.date_format} in column {layout.date_column + 1}. "
            "Check the layout's delimiter, encoding and columns."
        )


def _check_width(row: list[str], header: list[str], number: int, layout: Layout) -> None:
    if len(row) <= min(layout.money_columns):
        raise Unreadable(f"Row {number} ends before its amount. The file may be cut short.")
    if (
        layout.delimiter == ","
        and len(header) > max(layout.money_columns)
        and any(row[len(header) :])
    ):
        for column in layout.money_columns:
            if re.fullmatch(r"-?\d+,(\d\d|\d{3}\.\d+)", ",".join(row[column : column + 2])):
                raise Unreadable(
                    f"Row {number} has an amount with a comma, and no quotes around it."
                )


def _line(found: _Transaction, layout: Layout, currency: str) -> list[Line]:
    """No line for a row that is not booked, or that only states a balance."""
    row = found.rows[0]
    is_booked = layout.status_column is None or _says(row, layout.status_column, layout.booked_mark)
    if not is_booked:
        return []
    if all(_is_blank(_cell(row, column)) for column in layout.money_columns):
        if any(_REFERENCE.search(cell.replace(" ", "")) for cell in row):
            raise Unreadable("it has a payment's reference, but no amount.")
        return []
    amount, code = _amount(row, layout)
    currency = _cell(row, layout.currency_column).upper() or code or currency
    columns = [tidy(*cells) for cells in zip_longest(*found.rows)]
    own = (layout.date_column, *layout.money_columns, layout.currency_column, layout.account_column)
    texts = [text for column, text in enumerate(columns) if column not in own]
    return [
        Line(
            amount=minor_units(amount, currency),
            currency=currency,
            booked=found.day,
            text=tidy(*texts),
            message=tidy(*(text for text in texts if not _NUMBERING.fullmatch(text))),
            name=_cell(columns, layout.name_column),
            account=_cell(columns, layout.account_column),
        )
    ]


def _amount(row: list[str], layout: Layout) -> tuple[Decimal, str]:
    (signed, first), (credit, second), (debit, third) = (
        (Decimal(), "") if _is_blank(cell := _cell(row, column)) else amount_in(cell, layout)
        for column in (layout.amount_column, layout.credit_column, layout.debit_column)
    )
    if layout.direction_column is not None:
        is_credit = _says(row, layout.direction_column, layout.credit_mark)
        if not (is_credit or _says(row, layout.direction_column, layout.debit_mark)):
            mark = quoted(_cell(row, layout.direction_column))
            raise Unreadable(f"{mark} is neither {layout.credit_mark!r} nor {layout.debit_mark!r}.")
        signed = abs(signed) if is_credit else -abs(signed)
    # Some banks write a debit with a minus, and others without.
    return signed + credit - abs(debit), first or second or third


def _has_money(row: list[str], layout: Layout) -> bool:
    return any(re.search(r"\d", _cell(row, column)) for column in layout.money_columns)


def _is_blank(cell: str) -> bool:
    return cell in ("", "-", "–", "—")


def _says(row: list[str], column: int, mark: str) -> bool:
    return _cell(row, column).casefold() == mark.strip().casefold()


def _cell(row: list[str], column: int | None) -> str:
    return row[column] if column is not None and column < len(row) else ""
