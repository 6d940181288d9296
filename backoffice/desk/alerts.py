"""Where a member of staff chooses what they are e-mailed about."""

from typing import Any

from django import forms
from django.http import HttpResponseBase
from django.urls import reverse

from backoffice import alerts
from backoffice.desk.actions import Action
from backoffice.desk.pages import StaffRequest
from backoffice.desk.stale import Facts
from backoffice.models import Right
from casino.models import Player


class AlertsForm(forms.Form):
    topics = forms.MultipleChoiceField(
        label="E-mail me at once about", required=False, widget=forms.CheckboxSelectMultiple
    )
    digest = forms.BooleanField(
        label="Send me the rest as a daily digest",
        required=False,
        help_text=f"At {alerts.DIGEST_HOUR:02}:00, on days when something waits for you.",
    )


class ChooseAlerts(Action[Player]):
    right = Right.CHOOSE_ALERTS
    title = "Your alerts"
    button = "Save"
    explanation = (
        "Each matter comes once, with a link and no player’s details. What stands now comes too. "
        "The list follows your roles."
    )
    Form = AlertsForm

    def form(self, data: Any = None) -> forms.Form:
        form = super().form(data)
        field: Any = form.fields["topics"]
        field.choices = [(topic.code, topic.title) for topic in alerts.topics_for(self.actor)]
        return form

    def initial(self) -> dict[str, Any]:
        choice = alerts.choice_of(self.actor)
        return {"topics": choice.topics, "digest": choice.digest}

    def facts(self) -> Facts:
        return self.initial()

    def about(self) -> str:
        return f"They go to {self.actor.email}."

    def back(self) -> str:
        return reverse("admin:index")

    def perform(self, answers: dict[str, Any]) -> str:
        alerts.choose(actor=self.actor, **answers)
        return "Your alerts are saved."


def alerts_page(request: StaffRequest) -> HttpResponseBase:
    member = Player.objects.get(pk=request.user.pk)  # an action locks a row, and no lazy user
    return ChooseAlerts(request, member).respond()
