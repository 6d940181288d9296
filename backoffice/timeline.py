"""Everything that happened to one player, in one list, newest first."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import F, QuerySet
from django.template.defaultfilters import truncatechars

from backoffice import changes, dropped_slips
from casino.models import AuditEvent, Player
from casino.money import format_money
from fairness.models import Void
from responsible_gaming import wording
from responsible_gaming.models import (
    Attempt,
    Break,
    Case,
    DeclinedOffer,
    Finding,
    Message,
    PlaySession,
    RealityCheck,
    SiteCap,
)
from wallet.models import Payment, Transfer
from wallet.statement import CORRECTIONS

PAGE = 40

_SELF_EVIDENT = ("note_added", "contact_logged", *(f"{kind}_recorded" for kind in Break.Kind))
"""Actions whose record's name would add nothing."""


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
    by_staff = changes.with_authors(player.audit_events.exclude(action__endswith="_viewed"))
    own_limits = changes.with_previous(player.limit_changes.filter(actor=None))
    corrections = player.transfers.filter(kind__in=CORRECTIONS).exclude(kind=Transfer.Kind.VOID)
    voids = Void.objects.filter(round__player=player).select_related("round")
    voided = list(voids.values_list("round__played_at", flat=True))
    findings = Finding.objects.filter(marker__case__player=player).select_related("marker")
    self_closed = player.cases.filter(closed_at__isnull=False, closed_by=None)
    written = Message.objects.filter(conversation__player=player, staff=None)
    dropped = dropped_slips.dropped_slips_of(player).annotate(closed_at=F("spin__closed_at"))
    return [
        Source("money", player.payments.all(), "created_at", _payment),
        Source("money", corrections, "created_at", _correction),
        Source("void", voids, "at", _void),
        Source("session", player.play_sessions.all(), "started_at", partial(_session, voided)),
        Source("refusal", player.attempts.all(), "at", _attempt),
        Source("slip", dropped, "closed_at", dropped_slips.described),
        Source("check", player.reality_checks.all(), "answered_at", _check),
        Source("limit", own_limits, "at", changes.limit_change),
        Source("limit", DeclinedOffer.objects.filter(player=player), "at"),
        Source("limit", SiteCap.objects.filter(at__gte=player.date_joined), "at"),
        Source("break", player.breaks.filter(actor=None), "started_at"),
        Source("break", player.return_requests.all(), "asked_at", lambda _: "Asked to return"),
        Source("message", written.select_related("conversation"), "at", _message),
        Source("terms", player.acceptances.select_related("terms"), "at"),
        Source("marker", findings, "at"),
        Source("case", self_closed, "closed_at", _closed_by_itself),
        Source("staff", by_staff, "at", _staff_action),
    ]


def _payment(payment: Payment) -> str:
    status = "" if payment.status == Payment.Status.COMPLETED else f" ({payment.status})"
    return f"{payment.get_kind_display()} of {format_money(payment.amount)}{status}"


def _correction(transfer: Transfer) -> str:
    amount = format_money(transfer.amount)
    return f"{transfer.get_kind_display()} of {amount}, {transfer.source} to {transfer.target}"


def _message(message: Message) -> str:
    return f"Wrote to us ({message.conversation})\n“{truncatechars(message.text, 300)}”"


def _closed_by_itself(case: Case) -> str:
    return f"{case} closed by itself: {case.get_outcome_display().lower()}"


def _session(voided: list[datetime], session: PlaySession) -> str:
    voids = sum(session.started_at <= at <= session.last_spin_at for at in voided)
    later = f", before {wording.counted(voids, 'void')}" if voids else ""
    return (
        f"{wording.counted(session.spins, 'spin')} in {wording.length(session.length)}: staked "
        f"{format_money(session.staked)}, net {format_money(session.net, signed=True)}{later}"
    )


def _attempt(attempt: Attempt) -> str:
    return f"{attempt} of {format_money(attempt.amount)}" if attempt.amount else str(attempt)


def _check(check: RealityCheck) -> str:
    net = format_money(check.returned - check.staked, signed=True)
    return f"Answered a reality check after {wording.minutes(check.minutes_played)} ({net})"


def _void(void: Void) -> str:
    round, moved = void.round, format_money(void.amount, signed=True)
    short = f", and left {format_money(void.shortfall)} unrecovered" if void.shortfall else ""
    return (
        f"The round of {wording.when(round.played_at)} (staked {format_money(round.staked)}, "
        f"returned {format_money(round.returned)}) was voided, which moved {moved}{short}"
    )


def _staff_action(event: AuditEvent) -> str:
    """A line each for what was done, what it changed, and what its actor wrote."""
    what = f"{changes.sentence(event.action)}, by {event.actor or 'the site'}"
    if event.action not in _SELF_EVIDENT and (subject := changes.subject_of(event)):
        what += f" ({subject})"
    words = changes.own_words(event)
    lines = (what, "; ".join(map(str, changes.changes_of(event))), words and f"“{words}”")
    return "\n".join(filter(None, lines))
