"""The staff's own templates for messages."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import admin
from django.db.models import Q
from django.forms.models import model_to_dict

from backoffice.conversations import templates
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.cells import column
from backoffice.desk.conversations.writing import MessageForm
from backoffice.desk.lists import DeskList
from backoffice.desk.pages import list_url
from backoffice.models import MessageTemplate, Right


def _languages() -> list[tuple[str, str]]:
    return [("", "Any"), *settings.LANGUAGES]


class TemplateForm(MessageForm):
    name = forms.CharField(max_length=60, help_text="Only staff see it.")
    language = forms.ChoiceField(
        choices=_languages, required=False, help_text="It is offered for players who read this."
    )
    field_order = ["name", "language", "text"]


class SaveTemplate(Action[MessageTemplate]):
    right = Right.PROTECT_PLAYERS
    title = "Change this template"
    button = "Save"
    explanation = f"{templates.FIRST_NAME} becomes the player’s first name."
    Form: type[forms.Form] = TemplateForm

    def initial(self) -> dict[str, Any]:
        return model_to_dict(self.subject)

    def perform(self, answers: dict[str, Any]) -> str:
        templates.save(actor=self.actor, template=self.subject, **answers)
        return f"The template “{self.subject}” is saved."

    def back(self) -> str:
        return list_url(MessageTemplate)


class AddTemplate(SaveTemplate):
    title = "Add a template"

    def initial(self) -> dict[str, Any]:
        """The link that changes a built-in template brings its values."""
        return {name: self.request.GET.get(name, "") for name in TemplateForm.base_fields}


class RemoveTemplate(SaveTemplate):
    title = button = "Remove this template"
    explanation = "Messages that were written with it stay as they are."
    is_grave = True
    Form = forms.Form

    def perform(self, answers: dict[str, Any]) -> str:
        templates.remove(actor=self.actor, template=self.subject)
        return f"The template “{self.subject}” is removed."


@admin.display(description="Actions")
def _links(template: MessageTemplate) -> str:
    pages = {"edit": "Change", "remove": "Remove"}
    return cells.joined(cells.link(template, text, page=page) for page, text in pages.items())


class Templates(DeskList[MessageTemplate]):
    right = Right.READ_CASES
    title = "Templates"
    explanation = (
        f"The site comes with these, in each language: {', '.join(templates.BUILT_IN)}. "
        "A template of yours with the same name takes its place."
    )
    nothing = "You have added none."
    row_actions = {"edit": SaveTemplate, "remove": RemoveTemplate}
    add_action = AddTemplate
    player_field = None
    list_display = [
        column("Name", "name", sorts=True),
        column("Language", "language", lambda code: str(dict(_languages()).get(code, code))),
        column("Text", "text", cells.excerpt),
    ]
    ordering = ["name", "language"]
    search_help_text = "Words of the name or text."

    def get_list_display(self, request: Any) -> Any:
        return [*self.list_display, *[_links] * self.has_add_permission(request)]

    def matching(self, term: str) -> Q:
        return Q(name__icontains=term) | Q(text__icontains=term)
