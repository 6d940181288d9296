"""A file between its upload and its confirmation. It and its preview are kept encrypted."""

import base64
import json
import zlib
from contextlib import suppress
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from casino.sweeps import for_each
from wallet.bank import importing, secrecy
from wallet.bank.formats import Layout, Statement, Unreadable, read_statements, rows_of
from wallet.models import CsvLayout, StatementImport, WaitingFile

__all__ = [
    "Preview",
    "PreviewLine",
    "PreviewStatement",
    "content_of",
    "discard_old_uploads",
    "header_of",
    "is_read",
    "keep",
    "layout_of",
    "make_preview",
    "preview_of",
    "read_by_saved_layout",
    "saved_layout_for",
    "statements_of",
]

KEPT = timedelta(days=1)


class PreviewLine(NamedTuple):
    booked: date
    amount: int
    currency: str
    name: str
    text: str
    references: str
    outcome: str
    decision: str
    """A `LineDecision.Kind`, or empty for a line that an earlier import had."""
    reason: str


class PreviewStatement(NamedTuple):
    format: str
    account: str
    currency: str
    line_count: int
    unexplained: int | None


class Preview(NamedTuple):
    statements: list[PreviewStatement]
    lines: list[PreviewLine]


@transaction.atomic
def keep(upload: StatementImport, content: bytes) -> None:
    upload.save()
    WaitingFile.objects.create(upload=upload, sealed_content=_packed(content))


def content_of(upload: StatementImport) -> bytes | None:
    """None once the file has been imported or discarded."""
    return _read(upload, "sealed_content")


def layout_of(upload: StatementImport) -> Layout | None:
    return Layout(**upload.layout) if upload.layout else None


def statements_of(content: bytes, layout: Layout | None) -> list[Statement]:
    return read_statements(content, currency=settings.CURRENCY, layout=layout)


def header_of(content: bytes, layout: Layout) -> str:
    """A digest of the header's row or, if the layout has none, of the number of columns."""
    rows = rows_of(content, encoding=layout.encoding, delimiter=layout.delimiter)
    row = next(islice(rows, max(layout.skip_rows - 1, 0), None), [])
    return secrecy.digest("header", row if layout.skip_rows else len(row))


def saved_layout_for(content: bytes) -> CsvLayout | None:
    for saved in CsvLayout.objects.order_by("-pk"):
        with suppress(Unreadable):
            if header_of(content, Layout(**saved.layout)) == saved.header:
                return saved
    return None


def read_by_saved_layout(content: bytes) -> tuple[list[Statement], Layout | None]:
    """No statements, unless a saved layout has this CSV's header, and reads it."""
    if saved := saved_layout_for(content):
        with suppress(Unreadable):  # its columns' page says why
            return statements_of(content, layout := Layout(**saved.layout)), layout
    return [], None


def is_read(upload: StatementImport) -> bool:
    """Whether a waiting file has its preview, as a CSV has not until its layout is known."""
    return WaitingFile.objects.filter(upload=upload).exclude(sealed_preview="").exists()


def make_preview(
    upload: StatementImport, statements: list[Statement], layout: Layout | None
) -> None:
    summaries = [
        (
            each.format,
            secrecy.masked(each.account),
            each.currency,
            len(each.lines),
            each.unexplained,
        )
        for each in statements
    ]
    lines = [
        (
            *(each.line.booked.isoformat(), each.line.amount, each.line.currency),
            *(each.line.name, each.line.text[:300], each.references, each.outcome),
            *(each.verdict or ("", "")),
        )
        for each in importing.preview(statements, layout)
    ]
    sealed = _packed(json.dumps([summaries, lines]).encode())
    upload.layout = layout.as_json() if layout else None
    with transaction.atomic():
        StatementImport.objects.filter(pk=upload.pk, started_at=None).update(layout=upload.layout)
        WaitingFile.objects.filter(upload=upload).update(sealed_preview=sealed)


def preview_of(upload: StatementImport) -> Preview | None:
    """None for a CSV that has no layout yet, and once the file is gone."""
    if not (kept := _read(upload, "sealed_preview")):
        return None
    statements, lines = json.loads(kept)
    return Preview(
        [PreviewStatement(*each) for each in statements],
        [PreviewLine(date.fromisoformat(day), *rest) for day, *rest in lines],
    )


def discard_old_uploads() -> None:
    old = WaitingFile.objects.filter(upload__created_at__lt=timezone.now() - KEPT)
    for_each(old.only("pk"), _discard)


@transaction.atomic
def _discard(file: WaitingFile) -> None:
    """An import that has begun stays, without its file."""
    unconfirmed = StatementImport.objects.filter(pk=file.pk, started_at=None)
    file.delete()
    unconfirmed.delete()


def _packed(content: bytes) -> str:
    return secrecy.seal(base64.b64encode(zlib.compress(content, 1)).decode())


def _read(upload: StatementImport, column: str) -> bytes | None:
    sealed = WaitingFile.objects.filter(upload=upload).values_list(column, flat=True).first()
    return zlib.decompress(base64.b64decode(secrecy.unseal(sealed))) if sealed else None
