"""Marker thresholds and help links."""

from typing import Any

from django import forms
from django.db.models import Q
from django.forms.models import fields_for_model, model_to_dict
from django.http import HttpRequest, HttpResponse

from backoffice import site_setup
from backoffice.desk.actions import Action, ReasonForm
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList
from backoffice.desk.pages import StaffRequest, list_url, show
from backoffice.models import Right
from casino.forms import MoneyField
from casino.money import format_money
from responsible_gaming.models import HelpLink, Marker, Thresholds

Kind = Marker.Kind

_OF_MARKER = {
    Kind.CHASING: ("session_deposits", "day_deposits"),
    Kind.LONG_PLAY: ("session_minutes", "day_minutes"),
    Kind.NIGHT_PLAY: ("night_minutes", "nights"),
    Kind.HEAVY_LOSS: ("loss", "young_loss", "young_under"),
    Kind.RISING_STAKES: ("stake_multiple",),
    Kind.PUSHING: ("refused_deposits", "increases"),
}
_AMOUNTS = ("loss", "young_loss")


class ThresholdsForm(ReasonForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for kind, names in _OF_MARKER.items():
            for name in names:
                field: Any = Thresholds._meta.get_field(name)
                label = f"{kind.label}: {field.verbose_name}"
                if name in _AMOUNTS:
                    self.fields[name] = MoneyField(label=label, min_value=1)
                else:
                    self.fields[name] = forms.IntegerField(label=label, validators=field.validators)
        self.fields["reason"] = self.fields.pop("reason")


class ChangeThresholds(Action[Thresholds]):
    right = Right.CHANGE_SETUP
    title = "Change the thresholds"
    explanation = "They apply to each player from their next activity on."
    Form = ThresholdsForm

    def initial(self) -> dict[str, Any]:
        return model_to_dict(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        site_setup.save(actor=self.actor, record=self.subject, **answers)
        return "The thresholds are changed."

    def back(self) -> str:
        return list_url(Thresholds)


class MarkerThresholds(DeskList[Thresholds]):
    right = Right.READ_SETUP
    title = "Marker thresholds"
    row_actions = {"edit": ChangeThresholds}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        thresholds = Thresholds.objects.get()
        rows = [
            (field.label, format_money(field.initial) if field.name in _AMOUNTS else field.initial)
            for field in ThresholdsForm(initial=model_to_dict(thresholds))
            if field.name != "reason"
        ]
        return show(request, "thresholds", self.title, thresholds=thresholds, rows=rows)


class LinkForm(ReasonForm):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        own = fields_for_model(HelpLink, exclude=["url"])
        address = forms.URLField(
            label="Address",
            max_length=200,
            assume_scheme="https",
            validators=HelpLink._meta.get_field("url").validators,
        )
        self.fields = {"name": own["name"], "url": address, **own, **self.fields}
        self.fields["position"] = forms.IntegerField(
            min_value=0, max_value=9999, initial=100, help_text="Lower comes first."
        )


class SaveLink(Action[HelpLink]):
    right = Right.CHANGE_SETUP
    title = "Change this link"
    button = "Save"
    Form: type[forms.Form] = LinkForm

    def initial(self) -> dict[str, Any]:
        return model_to_dict(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        site_setup.save(actor=self.actor, record=self.subject, **answers)
        return f"{self.subject} is on the help page."

    def back(self) -> str:
        return list_url(HelpLink)


class AddLink(SaveLink):
    title = "Add a link"


class RemoveLink(SaveLink):
    title = button = "Remove this link"
    is_grave = True
    Form = ReasonForm

    def perform(self, answers: dict[str, Any]) -> str:
        site_setup.remove_link(actor=self.actor, link=self.subject, **answers)
        return f"{self.subject} is removed."


def link_page(request: StaffRequest, link: HelpLink) -> HttpResponse:
    return show(request, "help_link", str(link), link=link)


class HelpLinks(DeskList[HelpLink]):
    right = Right.READ_SETUP
    title = "Help links"
    explanation = "Players see these on the public help page and beside their limits."
    pages = {"change": link_page}
    row_actions = {"edit": SaveLink, "remove": RemoveLink}
    add_action = AddLink
    player_field = None
    list_display = [
        column("Name", "name", sorts=True),
        column("Under", "kind", lambda code: str(HelpLink.Kind(code).label)),
        column("Address", "url"),
        column("Description", "description"),
        column("Position", "position", sorts=True),
    ]
    search_help_text = "Words of the name or description."

    def matching(self, term: str) -> Q:
        return Q(name__icontains=term) | Q(description__icontains=term)
