"""Reading a bank's statement: camt.052, .053 and .054, MT940, or CSV. Nothing is stored here."""

import re

from wallet.bank.formats import camt, spreadsheet, swift
from wallet.bank.formats.layout import Layout
from wallet.bank.formats.spreadsheet import rows_of
from wallet.bank.formats.statements import Balance, Line, NeedsLayout, Statement, Unreadable

__all__ = [
    "LARGEST",
    "Balance",
    "Layout",
    "Line",
    "NeedsLayout",
    "Statement",
    "Unreadable",
    "read_statements",
    "rows_of",
]

LARGEST = 20 * 2**20

_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")
_MT940 = re.compile(rb"(?:^|[\r\x01\xbf]|\{4:):20:", re.MULTILINE)
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a ZIP archive or a workbook",
    b"\xd0\xcf": "a workbook",
}


def read_statements(
    content: bytes, *, currency: str, layout: Layout | None = None
) -> list[Statement]:
    """The file's statements, in its order. Raises `Unreadable`, whose message is one line.

    `currency` is for a CSV that names none. Only a CSV needs a layout, and others ignore it.
    """
    if len(content) > LARGEST:
        raise Unreadable(
            f"The file is larger than {LARGEST // 2**20} MB. Export fewer days at a time."
        )
    if not content.strip():
        raise Unreadable("The file is empty.")
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Unreadable(f"The file is {kind}. Give the statement as camt, MT940 or CSV.")
    if _XML.match(content):
        return camt.read(content)
    if _MT940.search(content[:4096]):
        return swift.read(content)
    if not layout:
        raise NeedsLayout("The file is neither camt nor MT940. If it is a CSV, give its layout.")
    return [spreadsheet.read(content, layout, currency)]
