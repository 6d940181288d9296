"""Who on the staff did what, when and why."""

from datetime import datetime
from typing import Any

from django.utils import timezone

from casino.models import AuditEvent, Player


def record(
    *,
    actor: Player | None,
    action: str,
    player: Player | None = None,
    target: object = "",
    before: dict[str, Any] | None = None,
    after: dict[str, Any] | None = None,
    reason: str = "",
    now: datetime | None = None,
) -> AuditEvent:
    """Call it in the transaction of the change that it describes."""
    return AuditEvent.objects.create(
        at=now or timezone.now(),
        actor=actor,
        action=action,
        player=player,
        target=str(target),
        before=before,
        after=after,
        reason=reason,
    )
