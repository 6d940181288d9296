"""A day's reconciliation, and the runs of the audit."""

from datetime import timedelta

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from backoffice import reconciliation
from backoffice.bank.books import bank_side
from backoffice.desk import cells
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.models import AuditRun, Right
from casino.days import DayField
from casino.models import Player

_PLAYERS_NAMED = 20


class DayForm(forms.Form):
    day = DayField()


@reading(Right.READ_BOOKS)
def reconcile_day(request: StaffRequest) -> HttpResponse:
    today = timezone.localdate()
    form = DayForm({"day": request.GET.get("day") or today - timedelta(days=1)})
    if not form.is_valid():
        return show(request, "reconciliation", "Reconciliation", form=form)
    day = form.cleaned_data["day"]
    moments = reconciliation.moments_of(day)
    books = reconciliation.reconcile(*moments)
    return show(
        request,
        "reconciliation",
        f"Reconciliation of {day.day} {day:%B %Y}",
        form=form,
        day=day,
        is_over=day < today,
        day_before=day - timedelta(days=1),
        day_after=day + timedelta(days=1),
        books=books,
        bank=bank_side(day) if settings.CASHIER == "bank" else None,
        unbalanced=Player.objects.filter(pk__in=books.unbalanced[:_PLAYERS_NAMED]),
        tables=reconciliation.table_returns(*moments),
        audit=AuditRun.objects.order_by("pk").last(),
    )


def audit_page(request: StaffRequest, run: AuditRun) -> HttpResponse:
    return show(request, "audit_run", f"Audit of {cells.when(run.started_at)}", run=run)


class AuditRuns(DeskList[AuditRun]):
    right = Right.READ_BOOKS
    title = "Nightly audits"
    explanation = (
        "Each night the site rechecks every chain, balance, draw and payout, and all play against "
        "the limits and breaks then in force."
    )
    nothing = "No such audit has run."
    pages = {"change": audit_page}
    player_field = None
    list_display = [
        column("Started", "started_at", cells.when, sorts=True),
        column("Result", "result", cells.badge),
        column("Players", "players"),
        column("Faults", "fault_count"),
        "started_by",
    ]
    list_filter = [choice_filter("result", "result", {"failed": ("Failed", Q(fault_count__gt=0))})]
    ordering = ["-started_at"]
    search_help_text = "Words of a fault, such as a round’s id."

    def matching(self, term: str) -> Q:
        return Q(faults__icontains=term)

    @admin.display(description="Started by")
    def started_by(self, run: AuditRun) -> str:
        return "The nightly sweep" if run.night else "fairwheel audit"
