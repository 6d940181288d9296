"""The queue of checks, those on record, and recording one."""

from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Prefetch, QuerySet
from django.http import HttpResponse
from django.urls import reverse
from django.utils import timezone

from backoffice import checks
from backoffice.checks.recording import FINDINGS
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.pages import StaffRequest, reading, show, url_of
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.search import players_matching
from casino.days import DayField
from casino.models import Player
from responsible_gaming.cases import open_case
from responsible_gaming.models import Check

Kind, Result = Check.Kind, Check.Result

_TABS = {"": "Waiting", "unchecked": "Identity unchecked", "all": "On record"}


class RecordCheck(Action[Player]):
    right = Right.RECORD_CHECKS
    title = "Record a check"
    explanation = "The site stores no documents. A check is never changed: a later one replaces it."

    class Form(forms.Form):
        kind = forms.ChoiceField(label="Of", choices=Kind.choices, widget=forms.RadioSelect)
        saw = TextField(  # every action has a hidden field named `seen`
            label="What you saw",
            help_text="Such as “Passport, on a video call”. Leave out the document’s number.",
        )
        result = forms.ChoiceField(
            choices=[(each.value, each.label) for each in FINDINGS],
            widget=forms.RadioSelect,
            help_text="“Under 18” suspends them at once, and opens a case.",
        )
        valid_until = DayField(
            required=False, help_text="For one that passed. Leave it empty if it does not expire."
        )

    def about(self) -> str:
        return f"{self.subject}, born {cells.day(self.subject.date_of_birth)}"

    def initial(self) -> dict[str, Any]:
        return {"kind": self.request.GET.get("kind", Kind.IDENTITY)}

    def facts(self) -> Facts:
        """A check is of the name and birth date that its page showed."""
        player = self.subject
        latest = player.checks.order_by("pk").last()
        return {
            "name": player.get_full_name(),
            "date_of_birth": player.date_of_birth,
            "last_check": latest and f"that of {latest.actor}, {cells.exactly(latest.at)}",
        }

    def perform(self, answers: dict[str, Any]) -> str:
        seen = answers.pop("saw")
        check = checks.record_check(actor=self.actor, player=self.subject, seen=seen, **answers)
        if check.result == Result.UNDER_AGE:
            return f"{self.subject} is suspended. This case shows what must be paid back."
        return f"{check} of {self.subject}: {check.get_result_display().lower()}."

    def back(self) -> str:
        if self.request.POST.get("result") == Result.UNDER_AGE and (
            case := open_case(self.subject)
        ):
            return url_of(case)
        return reverse("admin:checks") if "queue" in self.request.GET else super().back()


class _Choice(forms.Form):
    show = forms.ChoiceField(choices=_TABS, required=False)
    q = forms.CharField(max_length=200, required=False)


@reading(Right.READ_CASES)
def checks_page(request: StaffRequest) -> HttpResponse:
    choice, now = _Choice(request.GET), timezone.now()
    choice.full_clean()
    tab, term = (choice.cleaned_data.get(name, "") for name in ("show", "q"))
    rows: QuerySet[Any]
    if tab == "all":
        rows = Check.objects.select_related("player", "actor").order_by("-pk")
    else:
        latest = Prefetch("checks", Check.objects.current().order_by("-kind"), to_attr="latest")
        rows = (checks.unchecked if tab else checks.queue)(now).prefetch_related(latest)
    if term:
        rows = rows.filter(**{"player__in" if tab == "all" else "pk__in": players_matching(term)})
    return show(
        request,
        "checks",
        "Checks",
        tabs=_TABS,
        tab=tab,
        term=term,
        now=now,
        is_required=settings.IDENTITY_CHECK_REQUIRED,
        page=Paginator(rows, 50).get_page(request.GET.get("page")),
    )
