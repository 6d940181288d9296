"""What an operator does to a table. Every change is an audit event."""

from typing import Any

from django.db import transaction
from django.forms import model_to_dict

from casino import audit_log
from casino.models import Player
from roulette.models import Table


def save_table(table: Table, *, actor: Player | None, reason: str = "") -> bool:
    """Add or change a table, and say whether anything was different."""
    with transaction.atomic():
        stored = Table.objects.select_for_update().filter(pk=table.pk).first()
        before, after = _settings(stored) if stored else None, _settings(table)
        if before == after:
            return False
        table.full_clean()
        table.save()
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


def _settings(table: Table) -> dict[str, Any]:
    return model_to_dict(table, exclude=["id"])
