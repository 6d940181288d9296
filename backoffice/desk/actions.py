"""Something that staff do: a form, and the service that it calls."""

from typing import Any, Generic, TypeVar

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Model
from django.http import HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect

from backoffice.desk import repeats, stale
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
    """It has a page of its own, and `{% action %}` or `{% button %}` offers it on another.

    A form that is sent twice acts once, and one whose `facts` have changed is shown again first.
    """

    right: Right
    title: str
    explanation = ""
    button = ""
    """The title, unless it is set."""
    is_grave = False
    Form: type[forms.Form] = ReasonForm
    do_not_call_in_templates = True  # a list reads the title of its `add_action`, a class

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

    def facts(self) -> stale.Facts:
        """What the decision rests on. Add whatever matters that is not in the subject's own row."""
        return {} if self.subject._state.adding else stale.facts_of(self.subject)

    def cautions(self) -> list[str]:
        """What to read before deciding. They stand above the form."""
        return []

    def about(self) -> str:
        return str(self.subject)

    def back(self) -> str:
        return url_of(self.subject)

    def is_offered(self) -> bool:
        return may(self.actor, self.right) and self.applies()

    def form(self, data: Any = None) -> forms.Form:
        # One page can hold several actions, whose fields have the same names.
        ids = f"{type(self).__name__}-%s"
        initial = {**self.initial(), stale.FIELD: stale.seal(self.facts())}
        form = self.Form(data, initial=initial, auto_id=ids, label_suffix="")
        form.fields.update({repeats.FIELD: repeats.key_field(), stale.FIELD: stale.seen_field()})
        return form

    def respond(self) -> HttpResponseBase:
        require(self.actor, self.right)
        request = self.request
        if request.method not in ("GET", "HEAD", "POST"):
            return HttpResponseNotAllowed(["GET", "HEAD", "POST"])
        outcome = self._receive() if request.method == "POST" else self.form()
        if isinstance(outcome, HttpResponseBase):
            return outcome
        return self.page(outcome)

    def page(self, form: forms.Form) -> HttpResponseBase:
        return show(self.request, "action", self.title, action=self, form=form)

    @transaction.atomic
    def _receive(self) -> HttpResponseBase | forms.Form:
        """Act on the form once, or give it back with the reason why not."""
        request = self.request
        if answer := repeats.claim(request):
            return answer
        self._lock_subject()
        form = self._compared_form()
        if form.is_valid():
            guards = (repeats.FIELD, stale.FIELD)
            answers = {name: each for name, each in form.cleaned_data.items() if name not in guards}
            with refusals_shown_on(form), transaction.atomic():
                result = self.perform(answers)
                if isinstance(result, HttpResponseBase):
                    repeats.release(request)  # a browser keeps only the second download
                    return result
                repeats.settle(request, news=result, next_url=self.back())
                messages.success(request, result)
                return redirect(self.back())
        repeats.release(request)
        return form

    def _lock_subject(self) -> None:
        """Hold the row that its service will lock, so that the facts stay as they are compared."""
        if self.subject._state.adding:
            return
        owner = getattr(self.subject, "player", None) or self.subject
        get_object_or_404(type(owner)._base_manager.select_for_update(no_key=True), pk=owner.pk)
        self.subject.refresh_from_db()

    def _compared_form(self) -> forms.Form:
        """Where the action no longer applies at all, its service says why."""
        sent = self.request.POST
        if not (changes := stale.changed(sent, self.facts())) or not self.applies():
            return self.form(sent)
        form = self.form(stale.merged(sent, changes, self.form()))
        form.add_error(None, stale.warning(changes, form))
        return form
