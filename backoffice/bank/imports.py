"""From the upload of a statement to its confirmation."""

from django.db import transaction

from backoffice.models import Right
from backoffice.refusals import CannotDo
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from casino.refusals import Invalid
from wallet.bank import importing, uploads
from wallet.bank.formats import Layout, NeedsLayout, Statement, Unreadable
from wallet.models import CsvLayout, StatementImport

__all__ = ["confirm", "discard", "set_layout", "upload", "waiting_content"]


def upload(*, actor: Player, name: str, content: bytes) -> StatementImport:
    """Keep the file, and preview it. A CSV waits for a layout, unless a saved one fits it."""
    require(actor, Right.MOVE_MONEY)
    layout: Layout | None = None
    statements: list[Statement] = []
    try:
        statements = uploads.statements_of(content, None)
    except NeedsLayout:
        statements, layout = uploads.read_by_saved_layout(content)
    except Unreadable as error:
        raise Invalid(str(error), field="file") from None
    record = importing.new_import(name=name, content=content, actor=actor)
    uploads.keep(record, content)
    if statements:
        uploads.make_preview(record, statements, layout)
    return record


def set_layout(*, actor: Player, upload: StatementImport, layout: Layout, name: str) -> None:
    """Preview a CSV by this layout and, if it reads the file, save it under the name."""
    require(actor, Right.MOVE_MONEY)
    if upload.started_at:
        raise CannotDo("Part of this file has been imported, so its layout stays as it is.")
    content = waiting_content(upload)
    uploads.make_preview(upload, _read(content, layout), layout)
    with transaction.atomic():
        before = CsvLayout.objects.filter(name=name).values_list("layout", flat=True).first()
        saved = {"layout": layout.as_json(), "header": uploads.header_of(content, layout)}
        CsvLayout.objects.update_or_create(name=name, defaults=saved)
        if before != layout.as_json():
            audit_log.record(
                actor=actor,
                action="csv_layout_saved",
                target=name,
                before=before,
                after=layout.as_json(),
            )


def confirm(*, actor: Player, upload: StatementImport) -> list[importing.Result] | None:
    """Import it, in many short transactions. Gives None if that was done before."""
    require(actor, Right.MOVE_MONEY)
    content = uploads.content_of(upload)
    if StatementImport.objects.filter(pk=upload.pk, finished_at__isnull=False).exists():
        return None
    if content is None:
        raise CannotDo(_GONE)
    layout, upload.actor = uploads.layout_of(upload), actor
    return importing.import_statements(upload, _read(content, layout), layout)


def discard(*, actor: Player, upload: StatementImport) -> None:
    require(actor, Right.MOVE_MONEY)
    if not StatementImport.objects.filter(pk=upload.pk, started_at=None).delete()[0]:
        raise CannotDo("This file has been confirmed, so it stays on record.")


def waiting_content(upload: StatementImport) -> bytes:
    if (content := uploads.content_of(upload)) is None:
        raise CannotDo(_GONE)
    return content


_GONE = "The file is no longer kept. Upload it again: no line is imported twice."


def _read(content: bytes, layout: Layout | None) -> list[Statement]:
    try:
        return uploads.statements_of(content, layout)
    except Unreadable as error:
        raise Invalid(str(error)) from None
