"""The operator's changes to marker thresholds and help links, each on the record."""

from typing import Any

from django.db import transaction
from django.forms.models import model_to_dict

from backoffice.models import Right
from backoffice.refusals import stated
from backoffice.roles import require
from casino import audit_log
from casino.models import Player
from responsible_gaming.models import HelpLink, Thresholds


def save(*, actor: Player, record: Thresholds | HelpLink, reason: str, **values: Any) -> None:
    require(actor, Right.CHANGE_SETUP)
    before = _values(record) if record.pk else None
    for name, value in values.items():
        setattr(record, name, value)
    subject = "thresholds" if isinstance(record, Thresholds) else "help_link"
    with transaction.atomic():
        record.save()
        audit_log.record(
            actor=actor,
            action=f"{subject}_{'changed' if before else 'added'}",
            target=record,
            before=before,
            after=_values(record),
            reason=stated(reason),
        )


def remove_link(*, actor: Player, link: HelpLink, reason: str) -> None:
    require(actor, Right.CHANGE_SETUP)
    with transaction.atomic():
        audit_log.record(
            actor=actor,
            action="help_link_removed",
            target=link,
            before=_values(link),
            reason=stated(reason),
        )
        link.delete()


def _values(record: Thresholds | HelpLink) -> dict[str, Any]:
    return model_to_dict(record, exclude=["id"])
