"""Answers for a regulator: one player's records, and the site's totals, for a range of days."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import chain

from django.conf import settings
from django.db.models import Q, QuerySet
from django.template.loader import render_to_string
from django.utils import timezone

from backoffice import changes, reconciliation, totals
from backoffice.audit.protection import Breaches
from backoffice.audit.recheck import recheck
from backoffice.audit.report import Fault
from backoffice.limits.evidence import Oversight
from backoffice.models import AuditRun, Right
from backoffice.play_figures import figures_of
from backoffice.roles import require
from casino import audit_log
from casino.archives import Member
from casino.models import Player
from casino.money import as_decimal
from casino.spreadsheets import Row, csv_lines
from fairness.models import Void
from responsible_gaming.bars import stretches_of
from responsible_gaming.models import Case, Finding, Severity
from responsible_gaming.periods import Span, day_of
from responsible_gaming.records import Records
from responsible_gaming.usage import in_force_at
from wallet.models import PayoutHold
from wallet.statement import Statement

TOTALS_HEADER = ("figure", "value")
_MARKERS_HEADER = ("time", "marker", "figures", "case", "first_raised")
_CASES_HEADER = ("opened", "case", "severity", "markers", "closed", "outcome", "closed_by", "note")
_HOLDS_HEADER = ("time", "withdrawal", "reasons", "due", "released", "released_by", "note")
_VOIDS_HEADER = ("time", "round", "played", "moved", "shortfall")


@dataclass(frozen=True)
class SiteTotals:
    books: reconciliation.Reconciliation
    counts: dict[str, totals.Value]
    """Each figure by its name, in the order of the CSV file."""
    breaches: list[Fault]
    sections: dict[str, list[tuple[totals.Figure, totals.Value]]] = field(default_factory=dict)
    """The same figures, under the page's headings."""
    audit: AuditRun | None = None
    """The one that the search for breaches relied on."""

    def rows(self) -> Iterator[Row]:
        for name in ("opening", "deposits", "withdrawals", "stakes", "returns", "corrections"):
            yield name.capitalize(), as_decimal(getattr(self.books, name))
        yield "Closing", as_decimal(self.books.closing)
        yield from self.counts.items()
        yield "Deposits and spins that passed a limit or break", len(self.breaches)
        yield from ((fault.record, fault.problem) for fault in self.breaches)


def player_evidence(*, actor: Player, player: Player, span: Span, reason: str) -> Iterator[Member]:
    require(actor, Right.EXPORT_EVIDENCE)
    audit_log.record(
        actor=actor, action="evidence_exported", player=player, target=named(span), reason=reason
    )
    return _files(actor, player, span)


def site_totals(span: Span) -> SiteTotals:
    books = reconciliation.totals_between(*span)
    sections = {
        heading: [(figure, figure.value()) for figure in figures]
        for heading, figures in totals.sections(span).items()
    }
    values = {figure.name: value for figure, value in chain(*sections.values())}
    counts = {name: values[name] for name in totals.RELEASED} | values
    found = recheck(span)
    return SiteTotals(books, counts, found.breaches, sections, found.audit)


def named(span: Span) -> str:
    return f"{day_of(span.start)} to {day_of(span.end - timedelta(hours=1))}"


def _files(actor: Player, player: Player, span: Span) -> Iterator[Member]:
    records = Records(player, *span)
    contacts = records.within(player.contacts.select_related("author"), "at")
    findings = Finding.objects.filter(marker__case__player=player).select_related("marker")
    cases = (
        player.cases.filter(
            Q(closed_at=None) | Q(closed_at__gte=span.start), opened_at__lt=span.end
        )
        .select_related("closed_by")
        .prefetch_related("markers")
        .order_by("opened_at")
    )
    voids = (
        Void.objects.filter(_within("at", span) | _within("round__played_at", span))
        .filter(round__player=player)
        .select_related("round")
        .order_by("at")
    )
    limit_changes = changes.with_previous(records.within(player.limit_changes.all(), "at"))
    oversight = Oversight(records)
    summary = {
        "player": player,
        "range": named(span),
        "made_by": actor,
        "made_at": timezone.now(),
        "totals": Statement(player, *span).totals(),
        "figures": figures_of(player, *span),
        "limits": in_force_at(player, span.start),
        "changes": [(each.at, changes.limit_change(each)) for each in limit_changes],
        "stretches": [each for each in stretches_of(player) if each.taken.started_at < span.end],
        "findings": records.within(findings, "at"),
        "gaps": _gaps(findings, span),
        "cases": cases,
        "voids": voids,
        "contacts": contacts,
        "complaints": records.complaints(),
        "correspondence": records.messages().select_related("staff"),
        **oversight.summary(),
        "breaches": list(Breaches(player, since=span.start, before=span.end)),
    }
    yield "summary.html", [render_to_string("backoffice/evidence_summary.html", summary)]
    yield from records.files()
    yield from oversight.files()
    rows = ((each.at, each.channel, str(each.author), each.summary) for each in contacts)
    yield "contacts.csv", csv_lines(("time", "channel", "by", "summary"), rows, time="time")
    yield (
        "markers.csv",
        csv_lines(_MARKERS_HEADER, map(_finding, records.within(findings, "at")), time="time"),
    )
    yield "cases.csv", csv_lines(_CASES_HEADER, map(_case, cases), time="opened")
    yield "voids.csv", csv_lines(_VOIDS_HEADER, map(_void, voids), time="time")
    if settings.CASHIER == "bank":
        holds = records.within(player.payout_holds.select_related("payment"), "placed_at")
        yield "holds.csv", csv_lines(_HOLDS_HEADER, map(_hold, holds), time="time")


def _gaps(findings: QuerySet[Finding], span: Span) -> list[tuple[Finding, Finding]]:
    """Each stretch within the span whose findings were overwritten, by its two ends."""
    lost = findings.filter(figures="", at__lt=span.end)
    gaps = ((each, each.marker.findings.exclude(figures="").earliest("at")) for each in lost)
    return [(first, last) for first, last in gaps if last.at >= span.start]


def _finding(finding: Finding) -> Row:
    marker = finding.marker
    return finding.at, marker.kind, finding.text, marker.case_id, marker.raised_at


def _case(case: Case) -> Row:
    markers = "; ".join(marker.kind for marker in case.markers.all())
    severity = Severity(case.severity).name.lower()
    by = case.closed_at and str(case.closed_by or "the site")
    return case.opened_at, case.pk, severity, markers, case.closed_at, case.outcome, by, case.note


def _hold(hold: PayoutHold) -> Row:
    release = hold.released_at, hold.released_by and str(hold.released_by), hold.note
    return hold.placed_at, hold.payment.reference, " ".join(hold.reasons), hold.due_at, *release


def _void(void: Void) -> Row:
    sums = map(as_decimal, (void.amount, void.shortfall))
    return void.at, void.round_id, void.round.played_at, *sums


def _within(time: str, span: Span) -> Q:
    return Q(**{f"{time}__gte": span.start, f"{time}__lt": span.end})
