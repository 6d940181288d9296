"""The overview of a range of days, as a page and as a CSV file."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse, StreamingHttpResponse
from django.utils import timezone

from backoffice.desk.overview import figures
from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.desk.regulator import RangeForm
from backoffice.models import Right
from backoffice.overview import overview_of
from casino import audit_log, throttles
from casino.accounts.downloads import download
from casino.refusals import Invalid
from casino.spreadsheets import csv_response

USUAL_DAYS = 30
SHORTCUTS = (7, USUAL_DAYS, 90, 365)
LONGEST = timedelta(days=3660)


class Range(RangeForm):
    def clean(self) -> dict[str, Any]:
        days = super().clean()
        if days.keys() >= {"start", "end"} and days["end"] - days["start"] > LONGEST:
            self.add_error("start", "Choose at most ten years.")
        return days


def _last(days: int) -> dict[str, str]:
    today = timezone.localdate()
    return {"start": str(today - timedelta(days=days - 1)), "end": str(today)}


def _range_asked(request: StaffRequest) -> Range:
    return Range({key: request.GET.get(key) or day for key, day in _last(USUAL_DAYS).items()})


@reading(Right.READ_OVERVIEW)
def overview_page(request: StaffRequest) -> HttpResponse:
    days = _range_asked(request)
    shortcuts = [(length, _last(length)) for length in SHORTCUTS]
    if not days.is_valid():
        return show(request, "overview/page", "Overview", days=days, shortcuts=shortcuts)
    overview = overview_of(days.cleaned_data["start"], days.cleaned_data["end"])
    return show(
        request,
        "overview/page",
        "Overview",
        days=days,
        shortcuts=shortcuts,
        chosen=overview.chosen,
        before=overview.before,
        headline=figures.lines(figures.HEADLINE, overview),
        sections={name: figures.lines(each, overview) for name, each in figures.SECTIONS.items()},
        by_day=figures.ByDay(overview.chosen),
        tables=figures.table_lines(overview.chosen),
    )


@download
@reading(Right.READ_OVERVIEW)
def overview_csv(request: StaffRequest) -> StreamingHttpResponse:
    days = _range_asked(request)
    if not days.is_valid():
        raise Invalid("Choose the first and the last day, at most ten years apart.")
    throttles.throttle(request, throttles.EXPORT)
    period = overview_of(days.cleaned_data["start"], days.cleaned_data["end"]).chosen
    name = f"{period.first} to {period.last}"
    audit_log.record(actor=request.user, action="overview_exported", target=name)
    header = ["day", *figures.CSV_COLUMNS]
    return csv_response(f"overview {name}.csv", header, figures.csv_rows(period))
