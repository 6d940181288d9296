"""What changed, from what to what, and in whose words: for the audit log, timeline and evidence."""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from backoffice.models import Proposal
from casino.models import AuditEvent
from casino.money import format_money
from responsible_gaming import wording
from responsible_gaming.models import LimitChange, Thresholds
from roulette.models import Table

_IN_CENTS = {
    "chips",
    "default_chip",
    "min_stake",
    "max_inside",
    "max_dozen",
    "max_even_money",
    "max_24",
    "max_total",
    "loss",
    "young_loss",
    "threshold",
}
_LABELS = {
    field.name: str(field.verbose_name)
    for model in (Table, Thresholds)
    for field in model._meta.fields
} | {"young_loss": "net loss in 30 days, for the young", "active": "can sign in"}
_PROPOSAL_ID = re.compile(r" \(proposal [0-9a-f-]{36}\)$")


@dataclass(frozen=True)
class Change:
    """A side is empty where the event has none, as before something is added."""

    name: str
    before: str
    after: str

    def __str__(self) -> str:
        return f"{self.name}: {' → '.join(filter(None, (self.before, self.after)))}"


def sentence(code: str) -> str:
    return code.replace("_", " ").capitalize()


def written(name: str, value: object) -> str:
    """A stored value as staff read it. Settings are stored in cents, and read as money."""
    if isinstance(value, list):
        return ", ".join(written(name, each) for each in value) or "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime):
        return wording.when(value)
    if isinstance(value, int) and name in _IN_CENTS:
        return format_money(value)
    return "none" if value in (None, "") else str(value)


def values_of(event: AuditEvent) -> list[Change]:
    """All that the event recorded, changed or not."""
    sides = event.before or {}, event.after or {}
    return [
        Change(
            sentence(_LABELS.get(name, name)),
            *(written(name, side[name]) if name in side else "" for side in sides),
        )
        for name in sides[0] | sides[1]
    ]


def changes_of(event: AuditEvent) -> list[Change]:
    return [each for each in values_of(event) if each.before != each.after]


def subject_of(event: AuditEvent) -> str:
    if event.action.startswith("table_") and event.after:
        return f"{event.after['name']} ({event.target})"
    return _PROPOSAL_ID.sub("", event.target)


def with_authors(events: QuerySet[AuditEvent]) -> QuerySet[AuditEvent]:
    """For `own_words`. An approval and its event are one operation, so they share its time."""
    silent = Proposal.objects.filter(
        player=OuterRef("player"),
        decided_at=OuterRef("at"),
        status=Proposal.Status.APPROVED,
        note="",
    )
    return events.select_related("actor").annotate(is_silent_approval=Exists(silent))


def own_words(event: Any) -> str:
    """What its actor wrote. An approval without a note used to store the proposer's reason."""
    return "" if event.is_silent_approval else str(event.reason)


def with_previous(changes: QuerySet[LimitChange]) -> QuerySet[LimitChange]:
    """For `limit_change`: the limit and the cap that each change replaced."""
    same = {name: OuterRef(name) for name in ("player", "kind", "period")}
    last = LimitChange.objects.filter(**same, pk__lt=OuterRef("pk")).order_by("-pk")
    return changes.annotate(
        amount_before=Subquery(last.values("amount")[:1]),
        cap_before=Subquery(last.values("cap")[:1]),
    )


def limit_change(change: Any) -> str:
    if change.event in (LimitChange.Event.LOWERED, LimitChange.Event.RAISED):
        before = change.amount_before
    else:
        before = change.cap_before if change.event == LimitChange.Event.CAPPED else None
    was = "" if before is None else f" (was {wording.quantity(change.kind, before)})"
    return f"{change}{was}"
