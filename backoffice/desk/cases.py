"""The queue of players who need attention."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse

from backoffice import interventions
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter, field_filter
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.desk.stale import Facts
from backoffice.due.cases import with_due_dates
from backoffice.models import Right
from backoffice.play_figures import figures_of
from backoffice.roles import holders
from casino import audit_log
from casino.lock import time_for
from responsible_gaming.checks.repayment import is_under_age, repayment_of
from responsible_gaming.models import Case, Marker, Severity


class _Work(Action[Case]):
    right = Right.PROTECT_PLAYERS

    def applies(self) -> bool:
        return self.subject.closed_at is None

    def about(self) -> str:
        return f"The case of {self.subject.player}"


class Assign(_Work):
    title = "Assign"

    class Form(forms.Form):
        assignee = forms.ModelChoiceField(
            holders(Right.PROTECT_PLAYERS), label="To", required=False, empty_label="Nobody"
        )

    def initial(self) -> dict[str, Any]:
        return {"assignee": self.subject.assignee or self.actor}

    def facts(self) -> Facts:
        return {"assigned_to": self.subject.assignee}

    def perform(self, answers: dict[str, Any]) -> str:
        interventions.assign_case(actor=self.actor, case=self.subject, **answers)
        return f"{self.about()} is assigned to {answers['assignee'] or 'nobody'}."


class Close(_Work):
    title = "Close the case"
    explanation = "Its markers fire again only on new activity that alone meets their thresholds."

    class Form(forms.Form):
        outcome = forms.ChoiceField(choices=[("", "Choose…"), *Case.Outcome.choices])
        note = TextField(label="What you found and did")

    def facts(self) -> Facts:
        """Closing a case silences its markers, so whoever closes it has to have seen them all."""
        return {"markers": [marker.get_kind_display() for marker in self.subject.markers.all()]}

    def perform(self, answers: dict[str, Any]) -> str:
        interventions.close_case(actor=self.actor, case=self.subject, **answers)
        return f"{self.about()} is closed."

    def back(self) -> str:
        return list_url(Case)


def case_page(request: StaffRequest, case: Case) -> HttpResponse:
    player = case.player
    audit_log.record(actor=request.user, action="case_viewed", player=player, target=case)
    now = time_for(player) + timedelta(seconds=1)
    return show(
        request,
        "case",
        f"The case of {player}",
        case=case,
        repayment=repayment_of(player) if is_under_age(player) and not case.closed_at else None,
        markers=case.markers.prefetch_related("findings"),
        figures=figures_of(player, now - timedelta(days=30), now),
        cases=player.cases.exclude(pk=case.pk).order_by("-opened_at").prefetch_related("markers"),
    )


class Cases(DeskList[Case]):
    right = Right.READ_CASES
    title = "Cases"
    explanation = (
        "The gravest come first, and then the oldest. Markers follow fixed rules: they say where "
        "to look, and diagnose nobody."
    )
    nothing = "No such case is waiting."
    pages = {"change": case_page}
    row_actions = {"assign": Assign, "close": Close}
    list_display = [
        column("Player", "player"),
        column("Severity", "severity", cells.severity, sorts=True),
        "reasons",
        column("Age", "opened_at", cells.age, sorts=True),
        column("Due", "due_at", cells.when, sorts=True),
        column("Assigned to", "assignee"),
        column("Outcome", "outcome", lambda code: code and Case.Outcome(code).label),
    ]
    list_filter = [
        choice_filter(
            "status",
            "status",
            {"open": ("Open", Q(closed_at=None)), "closed": ("Closed", ~Q(closed_at=None))},
            default="open",
        ),
        field_filter("severity", "severity", Severity.choices[::-1]),
        choice_filter(
            "assigned",
            "assignee",
            {
                "me": ("Me", lambda request: Q(assignee=request.user)),
                "nobody": ("Nobody", Q(assignee=None)),
            },
        ),
        field_filter("markers__kind", "marker", Marker.Kind.choices),
    ]
    list_select_related = ["player", "assignee"]
    ordering = ["-severity", "opened_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Case]:
        return with_due_dates(super().get_queryset(request)).prefetch_related("markers")

    @admin.display(description="Reasons")
    def reasons(self, case: Case) -> str:
        return cells.markers(case.markers.all())
