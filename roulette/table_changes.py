"""What an operator does to a table. Every change is an audit event."""

import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.forms import model_to_dict

from casino import audit_log
from casino.models import Player
from fairness.shared import spins
from roulette.models import Table


def save_table(table: Table, *, actor: Player | None, reason: str = "") -> bool:
    """Add or change a table, and say whether anything was different."""
    with transaction.atomic():
        stored = Table.objects.select_for_update().filter(pk=table.pk).first()
        before, after = _settings(stored) if stored else None, _settings(table)
        if before == after:
            return False
        table.full_clean()
        check_name(table, table.name)
        table.save()
        if table.is_shared and not stored:
            spins.start_table(table.slug)
        audit_log.record(
            actor=actor,
            action="table_changed" if stored else "table_added",
            target=table.slug,
            before=before,
            after=after,
            reason=reason,
        )
        return True


def set_status(*, slug: str, status: Table.Status, actor: Player | None) -> bool:
    with transaction.atomic():
        table = Table.objects.select_for_update().get(slug=slug)
        table.status = status
        return save_table(table, actor=actor)


def check_name(table: Table, name: str) -> None:
    """Refuse another table's name. Two that share one already can still be edited."""
    names = {pk: _plain(each) for pk, each in Table.objects.values_list("pk", "name")}
    if names.pop(table.pk, None) != _plain(name) and _plain(name) in names.values():
        raise ValidationError("Another table has this name, and nobody could tell them apart.")


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _settings(table: Table) -> dict[str, Any]:
    return model_to_dict(table, exclude=["id"])
