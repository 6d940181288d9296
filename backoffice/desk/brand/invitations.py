"""The invitation links: making one, copying it, and withdrawing it."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone

from backoffice.brand import invite, withdraw_invitation
from backoffice.desk.actions import Action
from backoffice.desk.brand.editing import SetUpAction
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.roles import require
from casino.joining import link_of
from casino.models import Invitation


class Invite(SetUpAction[Invitation]):
    title = "Make a link"

    class Form(forms.Form):
        places = forms.IntegerField(
            label="How many may join by it", min_value=1, max_value=100_000, initial=1
        )
        days = forms.IntegerField(
            label="Days for which it works", min_value=1, max_value=366, initial=14
        )

    def perform(self, answers: dict[str, Any]) -> str:
        return f"{invite(actor=self.actor, **answers)} is ready. Copy its link from the list."

    def page(self, form: forms.Form) -> HttpResponseBase:
        newest = Invitation.objects.select_related("made_by").order_by("-pk")
        page = Paginator(newest, 50).get_page(self.request.GET.get("page"))
        usable = set(Invitation.objects.usable(timezone.now()).values_list("pk", flat=True))
        rows = [(each, link_of(each) if each.pk in usable else "") for each in page]
        context = {"action": self, "form": form, "page": page, "rows": rows}
        return show(self.request, "brand/invitations", "Invitations", **context)


class Withdraw(Action[Invitation]):
    right = Right.CHANGE_SETUP
    title = "Withdraw this link"
    explanation = "Nobody more can join by it. Those who have joined stay."
    is_grave = True
    Form = forms.Form

    def facts(self) -> Facts:
        return {}  # that one more has joined is no reason to leave a leaked link working

    def perform(self, answers: dict[str, Any]) -> str:
        withdraw_invitation(actor=self.actor, invitation=self.subject)
        return f"{self.subject} is withdrawn."

    def back(self) -> str:
        return reverse("admin:invitations")


def invitations_page(request: StaffRequest) -> HttpResponseBase:
    return Invite(request, Invitation()).respond()


def withdraw(request: StaffRequest, pk: int) -> HttpResponseBase:
    require(request.user, Right.CHANGE_SETUP)
    return Withdraw(request, get_object_or_404(Invitation, pk=pk)).respond()
