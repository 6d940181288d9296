"""Writing, previewing and publishing the terms or the privacy notice, beside their history."""

from typing import Any

from django import forms
from django.conf import settings
from django.db.models import Count
from django.http import HttpResponseBase

from backoffice.brand import texts
from backoffice.desk.brand.editing import SetUpAction
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from backoffice.roles import require
from casino import terms
from casino.forms import refusals_shown_on
from casino.languages.catalogues import ENGLISH
from casino.languages.choice import offered
from casino.models import LegalText
from casino.rendering.markdown import as_html


class TextsForm(forms.Form):
    """No field has a `maxlength`, at which a browser would cut a pasted text without a word."""

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        for code, name in settings.LANGUAGES:
            box = forms.Textarea(attrs={"rows": 18, "lang": code, "class": "mono"})
            self.fields[f"text_{code}"] = forms.CharField(label=name, required=False, widget=box)


class Publish(SetUpAction[LegalText]):
    """Its subject is the version that is not yet made."""

    Form = TextsForm

    def __init__(self, request: StaffRequest, kind: str) -> None:
        super().__init__(request, LegalText(kind=kind))
        self.kind, self.title = kind, self.subject.get_kind_display()

    def facts(self) -> Facts:
        last = terms.latest(self.kind)
        return {"the_published_version": last.version if last else None}

    def initial(self) -> dict[str, Any]:
        last = terms.latest(self.kind)
        written = dict(last.texts) if last else {}
        if "outline" in self.request.GET:
            written[ENGLISH if ENGLISH in offered() else offered()[0]] = texts.outline(self.kind)
        return {f"text_{code}": text for code, text in written.items()}

    def perform(self, answers: dict[str, Any]) -> str:
        text = texts.publish(actor=self.actor, kind=self.kind, texts=_by_language(answers))
        return f"{text} is published."

    def respond(self) -> HttpResponseBase:
        if "preview" not in self.request.POST:
            return super().respond()
        require(self.actor, self.right)
        form, written = self.form(self.request.POST), {}
        if form.is_valid():
            with refusals_shown_on(form):
                written = texts.checked(_by_language(form.cleaned_data))
        names = dict(settings.LANGUAGES)
        return self.page(
            form,
            previews=[(code, names[code], as_html(text)) for code, text in written.items()],
            blanks=sum(text.count(texts.BLANK) for text in written.values()),
        )

    def page(self, form: forms.Form, **preview: Any) -> HttpResponseBase:
        versions = LegalText.objects.filter(kind=self.kind).select_related("published_by")
        history = versions.annotate(accepted=Count("acceptances")).order_by("-version")
        context = {"action": self, "form": form, "history": history, **preview}
        return show(self.request, "brand/text", self.title, **context)


def text_page(request: StaffRequest, kind: str) -> HttpResponseBase:
    return Publish(request, kind).respond()


def _by_language(answers: dict[str, Any]) -> dict[str, str]:
    return {code: answers[f"text_{code}"] for code in offered()}
