"""Everything that happened to one player, in one list, newest first."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import QuerySet

from casino.models import AuditEvent, Player
from casino.money import format_money
from responsible_gaming import wording
from responsible_gaming.models import Attempt, Marker, PlaySession, RealityCheck
from wallet.models import Payment, Transfer
from wallet.statement import CORRECTIONS

PAGE = 40


@dataclass(frozen=True)
class Entry:
    at: datetime
    topic: str
    text: str


@dataclass(frozen=True)
class Source:
    topic: str
    records: QuerySet[Any]
    time: str
    tell: Callable[[Any], str] = str

    def newest(self, before: datetime | None) -> list[Entry]:
        records = self.records.filter(**{f"{self.time}__lt": before}) if before else self.records
        return [
            Entry(getattr(each, self.time), self.topic, self.tell(each))
            for each in records.order_by(f"-{self.time}", "-pk")[: 2 * PAGE]
        ]


def page_of(player: Player, before: datetime | None) -> tuple[list[Entry], datetime | None]:
    """A page, and the moment before which the next begins. One moment is never split in two."""
    entries = [entry for source in _sources(player) for entry in source.newest(before)]
    entries.sort(key=lambda entry: entry.at, reverse=True)
    if len(entries) <= PAGE:
        return entries, None
    last = entries[PAGE - 1].at
    return [entry for entry in entries if entry.at >= last], last


def _sources(player: Player) -> list[Source]:
    """What staff did is told by the audit log, which has the reason too."""
    by_staff = player.audit_events.exclude(action__endswith="_viewed").select_related("actor")
    return [
        Source("money", player.payments.all(), "created_at", _payment),
        Source("money", player.transfers.filter(kind__in=CORRECTIONS), "created_at", _correction),
        Source("session", player.play_sessions.all(), "started_at", _session),
        Source("refusal", player.attempts.all(), "at", _attempt),
        Source("check", player.reality_checks.all(), "answered_at", _check),
        Source("limit", player.limit_changes.filter(actor=None), "at"),
        Source("break", player.breaks.filter(actor=None), "started_at"),
        Source("break", player.return_requests.all(), "asked_at", lambda _: "Asked to return"),
        Source("marker", Marker.objects.filter(case__player=player), "updated_at"),
        Source("staff", by_staff, "at", _staff_action),
    ]


def _payment(payment: Payment) -> str:
    status = "" if payment.status == Payment.Status.COMPLETED else f" ({payment.status})"
    return f"{payment.get_kind_display()} of {format_money(payment.amount)}{status}"


def _correction(transfer: Transfer) -> str:
    amount = format_money(transfer.amount)
    return f"{transfer.get_kind_display()} of {amount}, {transfer.source} to {transfer.target}"


def _session(session: PlaySession) -> str:
    return (
        f"{wording.counted(session.spins, 'spin')} in {wording.length(session.length)}: staked "
        f"{format_money(session.staked)}, net {format_money(session.net, signed=True)}"
    )


def _attempt(attempt: Attempt) -> str:
    return f"{attempt} of {format_money(attempt.amount)}" if attempt.amount else str(attempt)


def _check(check: RealityCheck) -> str:
    net = format_money(check.returned - check.staked, signed=True)
    return f"Answered a reality check after {wording.minutes(check.minutes_played)} ({net})"


def _staff_action(event: AuditEvent) -> str:
    what = f"{event.action.replace('_', ' ').capitalize()}, by {event.actor or 'the site'}"
    if event.action == "cap_set" and event.after:
        what += f" ({event.target.lower()}, {event.after['cap']})"
    return f"{what}: {event.reason}" if event.reason else what
