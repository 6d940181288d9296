"""Answering a regulator."""

from datetime import UTC, date, timedelta
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone

from backoffice import evidence
from backoffice.desk.actions import Action, ReasonForm
from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.models import Right
from casino import audit_log, throttles
from casino.accounts.downloads import download
from casino.archives import zip_response
from casino.days import DayField, DaysForm
from casino.models import Player
from casino.refusals import Invalid
from casino.spreadsheets import csv_response
from responsible_gaming.periods import Span


class RangeForm(DaysForm):
    start = DayField(label="From")
    end = DayField(label="To")

    def span(self) -> Span:
        return Span(*(moment.astimezone(UTC) for moment in self.moments() if moment))


def _last_30_days() -> dict[str, date]:
    today = timezone.localdate()
    return {"start": today - timedelta(days=29), "end": today}


class ExportEvidence(Action[Player]):
    right = Right.EXPORT_EVIDENCE
    title = "Export evidence"
    button = "Download the ZIP file"
    explanation = (
        "A printable summary, and CSV files of money, rounds, limits, breaks, notices, reality "
        "checks, markers, cases, voids and contacts. Both days are included."
    )

    class Form(ReasonForm, RangeForm):
        pass

    def initial(self) -> dict[str, Any]:
        return _last_30_days()

    def perform(self, answers: dict[str, Any]) -> StreamingHttpResponse:
        throttles.throttle(self.request, throttles.EXPORT)
        days = RangeForm(answers)
        days.full_clean()
        files = evidence.player_evidence(
            actor=self.actor, player=self.subject, span=days.span(), reason=answers["reason"]
        )
        return zip_response(f"evidence-{self.subject.public_id}.zip", files)


@reading(Right.READ_REPORTS)
def site_totals(request: StaffRequest) -> HttpResponse:
    """Nothing is worked out until a range is asked for, because a long one rereads many rounds."""
    days = RangeForm(request.GET or None, initial=_last_30_days())
    if not days.is_valid():
        return show(request, "regulator", "Answer a regulator", days=days)
    totals = evidence.site_totals(days.span())
    audit_log.record(actor=request.user, action="totals_viewed", target=evidence.named(days.span()))
    return show(request, "regulator", "Answer a regulator", days=days, totals=totals)


@download
@reading(Right.EXPORT_EVIDENCE)
def site_totals_csv(request: StaffRequest) -> StreamingHttpResponse:
    days = RangeForm(request.GET)
    if not days.is_valid():
        raise Invalid("Choose the first and the last day.")
    throttles.throttle(request, throttles.EXPORT)
    name = evidence.named(days.span())
    rows = [("Days", name), *evidence.site_totals(days.span()).rows()]
    audit_log.record(actor=request.user, action="totals_exported", target=name)
    return csv_response(f"totals {name}.csv", evidence.TOTALS_HEADER, rows)
