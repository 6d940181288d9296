"""Where a bank's CSV keeps what."""

import json
import re
from dataclasses import MISSING, asdict, dataclass, fields
from datetime import date, datetime
from typing import Any, Self

from wallet.bank.formats.statements import Unreadable, quoted

__all__ = ["Layout"]

_A_DAY = datetime.fromisoformat("2031-11-25T00:00+00:00")


@dataclass(frozen=True, kw_only=True)
class Layout:
    """Columns count from 0. Making one that cannot work raises `Unreadable`."""

    encoding: str = "utf-8"
    delimiter: str = ","
    skip_rows: int = 1
    """The rows up to and including the header."""
    date_column: int
    date_format: str = "%Y-%m-%d"
    decimal_mark: str = "."
    amount_column: int | None = None
    """A signed amount. A bank may have a column for each direction in its place."""
    credit_column: int | None = None
    debit_column: int | None = None
    direction_column: int | None = None
    """Beside an amount with no sign: it says `credit_mark` or `debit_mark`."""
    credit_mark: str = ""
    debit_mark: str = ""
    status_column: int | None = None
    """If given, only the rows in which it says `booked_mark` count."""
    booked_mark: str = ""
    currency: str | None = None
    currency_column: int | None = None
    name_column: int | None = None
    account_column: int | None = None

    def __post_init__(self) -> None:
        for field in fields(self):
            value = getattr(self, field.name)
            if isinstance(value, bool) or not isinstance(value, field.type):  # type: ignore[arg-type]
                raise _wrong(f"{field.name} cannot be {quoted(value)}")
            if isinstance(value, int) and not 0 <= value < 10_000:
                raise _wrong(f"{field.name} counts from 0, and cannot be {quoted(value)}")
        self._check_columns()
        self._check_notation()

    @classmethod
    def from_json(cls, content: bytes | str) -> Self:
        try:
            given = json.loads(content)
        except (ValueError, RecursionError):
            raise _wrong("it is not valid JSON") from None
        if not isinstance(given, dict):
            raise _wrong("it is not a JSON object")
        for unknown in given.keys() - {field.name for field in fields(cls)}:
            raise _wrong(f"it has the unknown key {quoted(unknown)}")
        for field in fields(cls):
            if field.default is MISSING and field.name not in given:
                raise _wrong(f"it needs {field.name}")
        return cls(**given)

    def as_json(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def money_columns(self) -> list[int]:
        columns = (self.amount_column, self.credit_column, self.debit_column)
        return [column for column in columns if column is not None]

    def _check_columns(self) -> None:
        if (self.amount_column is None) == (self.credit_column is self.debit_column is None):
            raise _wrong("it needs amount_column, or else credit_column and debit_column")
        if len({self.date_column, *self.money_columns}) <= len(self.money_columns):
            raise _wrong("the date and each amount need a column of their own")
        if self.direction_column is not None and not (
            self.amount_column is not None and "" != self.credit_mark != self.debit_mark != ""
        ):
            raise _wrong("direction_column needs amount_column, credit_mark and debit_mark")
        if self.status_column is not None and not self.booked_mark:
            raise _wrong("status_column needs booked_mark")

    def _check_notation(self) -> None:
        if len(self.delimiter) != 1 or self.delimiter in '"\r\n\0':
            raise _wrong("delimiter must be one character, such as a comma")
        if self.decimal_mark not in (".", ","):
            raise _wrong("decimal_mark must be a point or a comma")
        try:
            "".encode(self.encoding)
        except (LookupError, ValueError):
            raise _wrong(f"{quoted(self.encoding)} is not a known encoding") from None
        try:
            read_back = self.day_in(_A_DAY.strftime(self.date_format))
        except (ValueError, re.error):
            read_back = None
        if read_back != _A_DAY.date():
            raise _wrong("date_format needs a day, a month and a year, as in %d.%m.%Y")

    def day_in(self, text: str) -> date:
        return datetime.strptime(text, self.date_format).date()  # noqa: DTZ007 (only the day counts)


def _wrong(reason: str) -> Unreadable:
    return Unreadable(f"The layout cannot be used: {reason}.")
