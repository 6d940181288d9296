"""The caps for everyone: those in force, changing one after a preview, and their history."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from backoffice.desk.actions import Action, TextField
from backoffice.desk.limits.forms import AmountText, read_amount
from backoffice.desk.pages import StaffRequest, reading, show
from backoffice.desk.stale import Facts
from backoffice.limits import site_caps
from backoffice.models import CapProposal, Right
from backoffice.roles import holders, require
from casino.forms import refusals_shown_on
from responsible_gaming import wording
from responsible_gaming.limits import is_looser
from responsible_gaming.models import Limit, SiteCap
from responsible_gaming.periods import Period

Group = SiteCap.Group


class TermsForm(forms.Form):
    group = forms.ChoiceField(label="For", choices=Group.choices, widget=forms.RadioSelect)
    under_age = forms.IntegerField(label="Under the age of", required=False)
    kind = forms.ChoiceField(label="On", choices=Limit.Kind.choices)
    period = forms.ChoiceField(label="Per", choices=Period.choices)
    amount = AmountText(help_text="Minutes, for time. Leave it empty to propose its removal.")

    def __init__(self, data: Any = None, **initial: Any) -> None:
        defaults = {"group": Group.EVERYONE, "under_age": 25}
        super().__init__(data, initial=defaults | initial, label_suffix="")

    def clean_under_age(self) -> int:
        """The field is hidden, and means nothing, for another group."""
        is_by_age = self.cleaned_data.get("group") == Group.UNDER_AGE
        return (self.cleaned_data["under_age"] or 0) if is_by_age else 0

    def clean_amount(self) -> int | None:
        kind, period = (self.cleaned_data.get(name, "") for name in ("kind", "period"))
        return read_amount(kind, self.cleaned_data["amount"], period=period)


class _OnCaps(Action[Any]):
    right = Right.CAP_EVERYONE

    def back(self) -> str:
        return reverse("admin:site_caps")


class SetSiteCap(_OnCaps):
    """Its terms are in the address, so that what is confirmed is what was previewed."""

    def __init__(self, request: StaffRequest, cap: SiteCap) -> None:
        super().__init__(request, cap)
        standing = site_caps.latest(cap)
        self.before = standing.amount if standing else None
        self.is_looser = is_looser(cap.amount, than=self.before)
        self.title = "Propose a looser cap" if self.is_looser else "Set the cap"
        self.is_grave = not self.is_looser
        self.explanation = (
            "It applies once a colleague in Compliance approves it."
            if self.is_looser
            else "It applies at once, and loosening it again takes two people."
        )

    def about(self) -> str:
        was = "" if self.before is None else f" (now {self._written(self.before)})"
        return f"{self.subject}{was}"

    def facts(self) -> Facts:
        standing = site_caps.latest(self.subject)
        return {"the_cap": self._written(standing.amount if standing else None)}

    def cautions(self) -> list[str]:
        if self.is_looser:
            return []
        reach = site_caps.reach_of(self.subject, timezone.now())
        return [
            f"Today it binds {wording.counted(reach.players, 'player')}. It is lower than what "
            f"{reach.lowered:,} of them have now, and {reach.used_up:,} will have nothing left "
            f"this {self.subject.period}."
        ]

    def perform(self, answers: dict[str, Any]) -> str:
        cap = self.subject
        made = site_caps.set_cap(
            actor=self.actor, amount=cap.amount, **cap.key._asdict(), **answers
        )
        if isinstance(made, SiteCap):
            return f"{made}. It applies from now on."
        if holders(self.right).exclude(pk=self.actor.pk).exists():
            return f"Proposed. {made}. It takes effect once a colleague approves it."
        return f"Proposed. {made}. An Operator has to give a colleague the Compliance role."

    def _written(self, amount: int | None) -> str:
        return wording.quantity(self.subject.kind, amount)


class Approve(_OnCaps):
    title = "Approve"
    explanation = "It takes effect at once, under both of your names."

    class Form(forms.Form):
        note = TextField(label="What you checked", required=False)

    def applies(self) -> bool:
        proposal = self.subject
        is_own = proposal.proposed_by_id == self.actor.pk
        return proposal.is_open and not is_own and not site_caps.obstacle(proposal)

    def cautions(self) -> list[str]:
        proposal = self.subject
        now = wording.quantity(proposal.kind, proposal.replaces.amount)
        return [f"It is {now} now. {proposal.proposed_by} wrote: “{proposal.reason}”"]

    def perform(self, answers: dict[str, Any]) -> str:
        cap = site_caps.approve(actor=self.actor, proposal=self.subject, **answers)
        return f"Approved, and in effect. {cap}."


class Reject(_OnCaps):
    explanation = "The cap stays as it is."
    is_grave = True

    class Form(forms.Form):
        note = TextField(label="Why")

    def __init__(self, request: StaffRequest, subject: CapProposal) -> None:
        super().__init__(request, subject)
        self.title = "Withdraw" if subject.proposed_by_id == self.actor.pk else "Reject"

    def applies(self) -> bool:
        return bool(self.subject.is_open)

    def perform(self, answers: dict[str, Any]) -> str:
        site_caps.reject(actor=self.actor, proposal=self.subject, **answers)
        return f"{self.subject.get_status_display()}. The cap stays as it is."


@reading(Right.READ_LIMITS)
def caps_page(request: StaffRequest) -> HttpResponse:
    chosen = {name: request.GET[name] for name in TermsForm.base_fields if name in request.GET}
    return _overview(request, TermsForm(**chosen))


def set_cap(request: StaffRequest) -> HttpResponseBase:
    require(request.user, Right.CAP_EVERYONE)
    terms = TermsForm(request.GET)
    if terms.is_valid():
        cap = SiteCap(**terms.cleaned_data)
        with refusals_shown_on(terms):
            if request.method != "POST":  # one that is sent twice must be told that it counted
                site_caps.check(cap)
        if not terms.errors:
            return SetSiteCap(request, cap).respond()
    return _overview(request, terms)


def approve(request: StaffRequest, pk: int) -> HttpResponseBase:
    require(request.user, Right.CAP_EVERYONE)
    return Approve(request, get_object_or_404(CapProposal, pk=pk)).respond()


def reject(request: StaffRequest, pk: int) -> HttpResponseBase:
    require(request.user, Right.CAP_EVERYONE)
    return Reject(request, get_object_or_404(CapProposal, pk=pk)).respond()


def _overview(request: StaffRequest, form: TermsForm) -> HttpResponse:
    waiting = CapProposal.objects.filter(status=CapProposal.Status.OPEN).order_by("pk")
    history = SiteCap.objects.select_related("actor", "approved_by").order_by("-pk")
    return show(
        request,
        "limits/site_caps",
        "Caps for everyone",
        form=form,
        caps=site_caps.standing_caps(),
        proposals=[
            (each, site_caps.obstacle(each), Approve(request, each), Reject(request, each))
            for each in waiting.select_related("proposed_by", "replaces")
        ],
        page=Paginator(history, 50).get_page(request.GET.get("page")),
    )
