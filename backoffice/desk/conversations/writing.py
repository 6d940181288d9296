"""The form in which staff write to a player."""

from typing import Any

from django import forms
from django.http import HttpResponseBase
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme, urlencode

from backoffice import conversations
from backoffice.conversations import templates
from backoffice.desk.actions import Action
from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.desk.stale import Facts
from backoffice.models import Right
from casino.models import Player
from responsible_gaming.conversations import MAX_LENGTH


class MessageForm(forms.Form):
    text = forms.CharField(
        label="Message",
        widget=forms.Textarea(attrs={"rows": 9}),
        help_text=f"Plain text, of at most {MAX_LENGTH:,} characters.",
    )


class TemplateChoice:
    """The templates that suit a player, and the one that the page's address names."""

    def __init__(self, request: StaffRequest, player: Player) -> None:
        self.player, self.offered = player, templates.offered_for(player)
        self.chosen = self.offered.get(request.GET.get("template", ""))

    def initial(self) -> dict[str, Any]:
        return {"text": templates.filled_in(self.chosen, self.player)} if self.chosen else {}

    def edit_url(self) -> str:
        """A built-in template is changed by saving one of the same name."""
        if not (chosen := self.chosen):
            return ""
        if chosen.pk:
            return url_of(chosen, "edit")
        values = {"name": chosen.name, "language": chosen.language, "text": chosen.text}
        return f"{reverse('admin:backoffice_messagetemplate_add')}?{urlencode(values)}"


class WriteFirst(Action[Player]):
    right = Right.PROTECT_PLAYERS
    title = "Write to them"
    button = "Send"
    explanation = (
        "They get a notice, and an e-mail that links to the message without quoting it. "
        "It is logged as a contact."
    )
    Form = MessageForm

    def applies(self) -> bool:
        return self.subject.closed_at is None

    def initial(self) -> dict[str, Any]:
        return TemplateChoice(self.request, self.subject).initial()

    def facts(self) -> Facts:
        """A colleague may have just done the same."""
        last = self.subject.contacts.order_by("pk").last()
        return {"last_contact": last and f"{last}, by {last.author}"}

    def perform(self, answers: dict[str, Any]) -> str:
        conversations.write_first(actor=self.actor, player=self.subject, **answers)
        return f"Your message to {self.subject} is sent, and logged as a contact."

    def back(self) -> str:
        """To the case or the review from which the writer came."""
        asked = self.request.GET.get("next", "")
        is_local = asked.startswith("/") and url_has_allowed_host_and_scheme(asked, None)
        return asked if is_local else super().back()

    def page(self, form: forms.Form) -> HttpResponseBase:
        choice = TemplateChoice(self.request, self.subject)
        return show(
            self.request, "conversations/write", self.title, action=self, form=form, choice=choice
        )
