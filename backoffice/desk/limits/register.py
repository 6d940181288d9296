"""The register of limits, as a page and as a file."""

from collections.abc import Iterator
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import timezone

from backoffice.desk.limits.forms import FilterForm, filters_of
from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.limits import export, figures
from backoffice.limits.selection import CONDITIONS, NEAR_PERCENT, ORDERS
from backoffice.models import Right
from casino.spreadsheets import csv_response

PAGE = 50

_LOWEST_FIRST = ("player", "age", "limit", "net", "review")
"""What a first click on these headings gives. For the net result, that is the heaviest loss."""
_OF_A_LIMIT = ("near", "refused", "pending")


class Toggle(NamedTuple):
    label: str
    query: str
    is_on: bool


class Heading(NamedTuple):
    query: str
    sorted: str
    """As `aria-sort` has it, or empty."""


@reading(Right.READ_LIMITS)
def register_page(request: StaffRequest) -> HttpResponse:
    form, now = FilterForm(request), timezone.now()
    selection = form.selection() if form.is_valid() else None
    page = Paginator(selection.rows(now) if selection else [], PAGE).get_page(
        request.GET.get("page")
    )
    figures.add_all(list(page), now)
    no_limit = form.cleaned_data["no_limit"]
    return show(
        request,
        "limits/register",
        "Limits",
        form=form,
        no_limit=no_limit,
        page=page,
        today=timezone.localdate(),
        near=NEAR_PERCENT,
        filters=filters_of(request),
        is_filtered=bool(filters_of(request).keys() - {"no_limit", "sort", "page"}),
        toggles=list(_toggles(request, no_limit)),
        headings={name: _heading(request, name, selection.order) for name in ORDERS}
        if selection
        else {},
    )


@reading(Right.READ_LIMITS)
def register_csv(request: StaffRequest) -> StreamingHttpResponse:
    selection = FilterForm(request).selection()
    rows = export.export(actor=request.user, selection=selection, now=timezone.now())
    return csv_response(f"limits-{timezone.localdate()}.csv", export.HEADER, rows)


def _toggles(request: HttpRequest, no_limit: bool) -> Iterator[Toggle]:
    chosen = set(request.GET.getlist("only"))
    for name, condition in CONDITIONS.items():
        if name in chosen or not (no_limit and name in _OF_A_LIMIT):
            query = _changed(request, "only", sorted(chosen ^ {name}))
            yield Toggle(condition.label, query, name in chosen)


def _heading(request: HttpRequest, name: str, order: str) -> Heading:
    way = {name: "ascending", f"-{name}": "descending"}.get(order, "")
    goes_up = way == "descending" if way else name in _LOWEST_FIRST
    return Heading(_changed(request, "sort", [name if goes_up else f"-{name}"]), way)


def _changed(request: HttpRequest, name: str, values: list[str]) -> str:
    """Another list begins at its first page."""
    filters = filters_of(request)
    filters.setlist(name, values)
    filters.setlist("page", [])
    return f"?{filters.urlencode()}"
