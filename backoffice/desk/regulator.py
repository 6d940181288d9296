"""Answering a regulator."""

from contextlib import suppress
from datetime import UTC, date, timedelta
from typing import Any

from django.db.models import Model
from django.http import HttpResponse, StreamingHttpResponse
from django.urls import NoReverseMatch
from django.utils import timezone

from backoffice import evidence, totals
from backoffice.desk.actions import Action, ReasonForm
from backoffice.desk.pages import StaffRequest, reading, show, url_of
from backoffice.models import Right
from casino import audit_log, throttles
from casino.accounts.downloads import download
from casino.archives import zip_response
from casino.days import DayField, DaysForm
from casino.models import Player
from casino.paging import in_batches, page_of
from casino.refusals import Invalid
from casino.spreadsheets import csv_response
from responsible_gaming.periods import Span

ROWS_PER_PAGE = 100
ROWS_HEADER = ("time", "player", "email", "what")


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
    found = evidence.site_totals(days.span())
    audit_log.record(actor=request.user, action="totals_viewed", target=evidence.named(days.span()))
    return show(
        request,
        "regulator",
        "Answer a regulator",
        days=days,
        totals=found,
        money_rows=totals.money_rows(days.span()),
    )


@download
@reading(Right.EXPORT_EVIDENCE)
def site_totals_csv(request: StaffRequest) -> StreamingHttpResponse:
    span = _span_asked(request)
    throttles.throttle(request, throttles.EXPORT)
    name = evidence.named(span)
    rows = [("Days", name), *evidence.site_totals(span).rows()]
    audit_log.record(actor=request.user, action="totals_exported", target=name)
    return csv_response(f"totals {name}.csv", evidence.TOTALS_HEADER, rows)


@reading(Right.READ_REPORTS)
def figure_rows(request: StaffRequest) -> HttpResponse:
    figure, days = _figure_asked(request)
    order = (f"-{figure.time}", "-pk")  # a shared spin's rounds all have one time
    page = page_of(figure.listed(), request, by=order, size=ROWS_PER_PAGE)
    audit_log.record(actor=request.user, action="figure_viewed", target=f"{figure.name}, {days}")
    return show(
        request,
        "figure_rows",
        figure.name,
        days=days,
        count=figure.rows.count(),
        page=page,
        lines=[(*figure.line_of(row), _page_of(row)) for row in page.items],
    )


@download
@reading(Right.EXPORT_EVIDENCE)
def figure_csv(request: StaffRequest) -> StreamingHttpResponse:
    figure, days = _figure_asked(request)
    throttles.throttle(request, throttles.EXPORT)
    audit_log.record(actor=request.user, action="figure_exported", target=f"{figure.name}, {days}")
    lines = map(figure.line_of, in_batches(figure.listed(), by="pk"))
    rows = ((at, player.public_id, player.email, what) for at, player, what in lines)
    return csv_response(f"{figure.key} {days}.csv", ROWS_HEADER, rows, time="time")


def _span_asked(request: StaffRequest) -> Span:
    days = RangeForm(request.GET)
    if not days.is_valid():
        raise Invalid("Choose the first and the last day.")
    return days.span()


def _figure_asked(request: StaffRequest) -> tuple[totals.Figure, str]:
    """With the days, in words."""
    span = _span_asked(request)
    if not (figure := totals.find(request.GET.get("figure", ""), span)):
        raise Invalid("There is no such figure. Choose one on the regulator’s page.")
    return figure, evidence.named(span)


def _page_of(row: Model) -> str:
    """The record's own page, if it has one beside its player's."""
    with suppress(NoReverseMatch):
        return "" if isinstance(row, Player) else url_of(row)
    return ""
