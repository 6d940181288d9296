"""Capping the ticked rows of the register at once, after a preview."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpResponseBase
from django.shortcuts import redirect
from django.utils import timezone

from backoffice.desk.actions import Action, TextField
from backoffice.desk.limits.forms import read_amount, read_key, with_filters
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from backoffice.limits import figures, register, reviews
from backoffice.limits.register import Key, Row
from backoffice.models import LimitReview, Right
from backoffice.roles import require
from casino.days import DayField
from casino.refusals import Invalid
from responsible_gaming import wording
from responsible_gaming.models.limits import lowest
from responsible_gaming.periods import Period


class CapSeveral(Action[LimitReview]):
    right = Right.REVIEW_LIMITS
    title = "Cap several limits"

    class Form(forms.Form):
        note = TextField(help_text="It goes in each review. Players are told only the amount.")
        next_on = DayField(label="Next review")

    def __init__(self, request: StaffRequest, keys: list[Key], cap: int | None) -> None:
        super().__init__(request, LimitReview())
        self.keys, self.cap = keys, cap

    def rows(self) -> list[Row]:
        rows = register.rows_for(self.keys, timezone.now())
        figures.add_player(rows, timezone.now())
        return rows

    def initial(self) -> dict[str, Any]:
        return {"next_on": reviews.usual_next(timezone.now())}

    def facts(self) -> Facts:
        return {
            f"cap on the {row.limit.name} of account {row.player_id}": wording.quantity(
                row.kind, row.own_cap
            )
            for row in self.rows()
        }

    def perform(self, answers: dict[str, Any]) -> str:
        if self.cap is None:
            raise Invalid("Enter the cap, and preview it first.")
        keys = [row.key for row in self.rows()]
        made = reviews.cap_several(actor=self.actor, keys=keys, cap=self.cap, **answers)
        cap = wording.quantity(made[0].kind, self.cap)
        return f"Capped {wording.counted(len(made), 'limit')} at {cap}. The players have been told."

    def back(self) -> str:
        return with_filters(self.request, "limits")

    def page(self, form: forms.Form) -> HttpResponseBase:
        rows, cap = self.rows(), self.cap
        figures.add_use(rows, timezone.now())
        effects = [
            {
                "row": row,
                "is_capped": cap is not None and reviews.is_tighter(cap, than=row.own_cap),
                "after": lowest(row.in_force, cap),
            }
            for row in rows
        ]
        return show(
            self.request,
            "limits/several",
            self.title,
            action=self,
            form=form,
            effects=effects,
            count=sum(bool(each["is_capped"]) for each in effects),
            kind=self.keys[0][1],
            kept=[(name, each) for name, all in self.request.GET.lists() for each in all],
        )


def cap_several(request: StaffRequest) -> HttpResponseBase:
    require(request.user, CapSeveral.right)
    try:
        keys = list(dict.fromkeys(map(read_key, request.GET.getlist("row"))))
        reviews.check_selection(keys)
    except Invalid as refusal:
        messages.error(request, refusal.message)
        return redirect(with_filters(request, "limits"))
    shortest = min((period for _, _, period in keys), key=Period.values.index)
    try:
        cap = read_amount(keys[0][1], request.GET.get("cap", ""), period=shortest)
    except forms.ValidationError as error:
        messages.error(request, error.messages[0])
        cap = None
    return CapSeveral(request, keys, cap).respond()
