"""Something that staff do: a form, and the service that it calls."""

from typing import Any, Generic, TypeVar

from django import forms
from django.contrib import messages
from django.db.models import Model
from django.http import HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import redirect

from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.models import Right
from backoffice.roles import may, require
from casino.forms import refusals_shown_on

M = TypeVar("M", bound=Model)


class TextField(forms.CharField):
    widget = forms.Textarea(attrs={"rows": 3})

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=4000, **options)


class ReasonForm(forms.Form):
    reason = TextField(help_text="It goes in the audit log.")


class Action(Generic[M]):
    """It has a page of its own, and `{% action %}` or `{% button %}` offers it on another."""

    right: Right
    title: str
    explanation = ""
    button = ""
    """The title, unless it is set."""
    is_grave = False
    Form: type[forms.Form] = ReasonForm

    def __init__(self, request: StaffRequest, subject: M) -> None:
        self.request, self.actor, self.subject = request, request.user, subject

    def perform(self, answers: dict[str, Any]) -> str | HttpResponseBase:
        """Call the service, and say what happened or give a file."""
        raise NotImplementedError

    def applies(self) -> bool:
        """Whether to offer it as things stand. The service has the last word."""
        return True

    def initial(self) -> dict[str, Any]:
        return {}

    def about(self) -> str:
        return str(self.subject)

    def back(self) -> str:
        return url_of(self.subject)

    def is_offered(self) -> bool:
        return may(self.actor, self.right) and self.applies()

    def form(self, data: Any = None) -> forms.Form:
        # One page can hold several actions, whose fields have the same names.
        ids = f"{type(self).__name__}-%s"
        return self.Form(data, initial=self.initial(), auto_id=ids, label_suffix="")

    def respond(self) -> HttpResponseBase:
        require(self.actor, self.right)
        request = self.request
        if request.method not in ("GET", "HEAD", "POST"):
            return HttpResponseNotAllowed(["GET", "HEAD", "POST"])
        form = self.form(request.POST if request.method == "POST" else None)
        if form.is_valid():
            with refusals_shown_on(form):
                result = self.perform(form.cleaned_data)
                if isinstance(result, HttpResponseBase):
                    return result
                messages.success(request, result)
                return redirect(self.back())
        return show(request, "action", self.title, action=self, form=form)
