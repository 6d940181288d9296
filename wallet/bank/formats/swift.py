"""SWIFT's MT940, read by the `mt-940` library."""

import io
import logging
import re
from datetime import date
from typing import Any

import mt940

from wallet.bank.formats.statements import (
    Balance,
    Line,
    Statement,
    Unreadable,
    minor_units,
    quoted,
    tidy,
)

__all__ = ["read"]

# It would log what it cannot read, with players' names and accounts.
logging.getLogger("mt940").setLevel(logging.CRITICAL)

_FRAMING = re.compile(r"[\x01\x03\x1a]|\{4:")
_CLOSING = re.compile(r"^:62[FM]?:.*", re.MULTILINE)
_STRUCTURED = re.compile(r"\s*\d{3}\s?([?>~<^])")
_SLASHED_NAME = re.compile(r"/(?:NAME|CNTP/[^/]*/[^/]*)/([^/]*)")
_SLASHED_ACCOUNT = re.compile(r"/(?:IBAN|CNTP)/([^/]*)")


class _Entry(mt940.tags.Statement):
    """Field 61. The library's own reads 12.50 as 12, and loses an entry that has no type."""

    pattern = r"""
        (?P<year>\d\d) (?P<month>\d\d) (?P<day>\d\d)
        (?: (?P<entry_month>\d\d) (?P<entry_day>\d\d) | \s{4} )?
        (?P<status>R?[DC]) [A-Z]? \s? (?P<amount>\d{1,15} (?:,\d{0,9})?) (?![\d.,])
        (?P<references>[\s\S]*)
    """

    def __call__(self, transactions: Any, value: dict[str, Any]) -> dict[str, Any]:
        value = mt940.processors.date_fixup_pre_processor(transactions, self, value)  # 30 February
        return {**super().__call__(transactions, value), "id": "entry"}


class _Number(mt940.tags.StatementNumber):
    """Field 28, which banks fill as they like, and which is no key."""

    pattern = ""


def read(content: bytes) -> list[Statement]:
    # Amounts, dates and references are ASCII, and the file does not say what else it is in.
    text = io.TextIOWrapper(io.BytesIO(content), "utf-8-sig", "replace").read()
    before, *blocks = re.split(r"(?m)^(?=:20:)", _FRAMING.sub("\n", text))
    if re.search("(?m)^:61:", before) or not blocks:
        raise Unreadable("The MT940 file does not begin with a statement's field :20:.")
    statements = []
    for number, block in enumerate(blocks, 1):
        try:
            statements.append(_statement(block))
        except Unreadable as error:
            raise Unreadable(f"Statement {number}: {error}") from None
    return statements


def _statement(block: str) -> Statement:
    end = max((match.end() for match in _CLOSING.finditer(block)), default=0)
    if not end or re.search("(?m)^:61:", block[end:]):
        raise Unreadable("it has no closing balance (:62F:), so the file may be cut short.")
    # A field 86 after the closing balance is about the statement, and not its last entry.
    parsed = _parsed(block[:end])
    opening, closing = _balance(parsed.data, "opening"), _balance(parsed.data, "closing")
    if not (opening and parsed.currency):
        raise Unreadable("it has no opening balance (:60F:).")
    return Statement(
        format="mt940",
        account=tidy(parsed.data.get("account_identification")),
        currency=parsed.currency,
        lines=[_line(entry.data, parsed.currency) for entry in parsed],
        opening=opening,
        closing=closing,
    )


def _parsed(block: str) -> mt940.models.Transactions:
    try:
        return mt940.parse(
            io.StringIO(block),
            processors={"post_transaction_details": []},  # it knows only German subfields
            tags={61: _Entry(), 28: _Number()},
            options=mt940.Options.all(),
        )
    except RuntimeError as error:
        _, tag, value = error.args
        raise Unreadable(f"field :{tag.id}: cannot be read: {quoted(value)}.") from None
    except (ValueError, ArithmeticError):
        raise Unreadable("it has a date or an amount that cannot be.") from None


def _balance(data: dict[str, Any], which: str) -> Balance | None:
    for kind in ("final_", "intermediate_", ""):
        if found := data.get(f"{kind}{which}_balance"):
            return Balance(
                minor_units(found.amount.amount, found.amount.currency), _day(found.date)
            )
    return None


def _line(entry: dict[str, Any], currency: str) -> Line:
    text, name, account = _details(entry.get("transaction_details") or "")
    references = entry["references"][4:].replace("NONREF", "").replace("//", " ")
    return Line(
        amount=minor_units(entry["amount"].amount, currency),
        currency=currency,
        booked=_day(entry.get("entry_date") or entry["date"]),
        text=tidy(text, references),
        message=tidy(text),
        name=tidy(name),
        account=tidy(account),
        is_reversal=entry["status"].upper().startswith("R") or entry["references"][1:4] == "RTI",
    )


def _details(field: str) -> tuple[str, str, str]:
    """Field 86's text, and the other party's name and account.

    It is wrapped anywhere, even inside the mark of a subfield, such as `?20`.
    """
    joined = field.replace("\n", "")
    if not (structured := _STRUCTURED.match(joined)):
        name, number = _SLASHED_NAME.search(joined), _SLASHED_ACCOUNT.search(joined)
        return field, name[1] if name else "", number[1] if number else ""
    _, *pieces = re.split(rf"{re.escape(structured[1])}(\d\d)", joined)
    subfields = list(zip(pieces[::2], pieces[1::2], strict=True))
    # 30 to 38 are about the other party, and stand between the two runs of the purpose's lines.
    text = tidy(*(value for number, value in subfields if not number.startswith("3")))
    party = dict(subfields)
    # In the Dutch form, 10 is the other party's account and 31 is the statement's own.
    numbers = ("10",) if structured[1] == ">" else ("38", "31")
    account = next((party[each] for each in numbers if party.get(each, "").strip("0 ")), "")
    return text, party.get("32", "") + party.get("33", ""), account


def _day(day: date) -> date:
    return date(day.year, day.month, day.day)  # the library has a class of its own
