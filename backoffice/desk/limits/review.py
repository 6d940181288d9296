"""One screen on which a limit is reviewed."""

from datetime import timedelta
from typing import Any

from django import forms
from django.http import Http404, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.http import urlencode

from backoffice import changes
from backoffice.conversations.templates import ABOUT_LIMITS
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.approvals import proposed
from backoffice.desk.limits.forms import (
    AmountText,
    FilterForm,
    read_amount,
    read_key,
    with_filters,
    write_key,
)
from backoffice.desk.pages import StaffRequest, show, url_of
from backoffice.desk.stale import Facts
from backoffice.limits import reviews
from backoffice.limits.register import percent_used
from backoffice.limits.selection import NEAR_PERCENT
from backoffice.models import LimitReview, Right
from backoffice.play_figures import figures_of
from backoffice.roles import require
from casino import audit_log
from casino.days import DayField
from casino.lock import time_for
from casino.models import Player
from casino.models.player import age
from responsible_gaming import activity, charts, wording
from responsible_gaming.bars import breaks_at
from responsible_gaming.models import Limit, Marker
from responsible_gaming.periods import Period
from responsible_gaming.usage import in_force_now, limits_of, use_of
from wallet.ledger import wallet_of

Decision = LimitReview.Decision

_RECENT = 5


class ReviewForm(forms.Form):
    decision = forms.ChoiceField(choices=Decision.choices, widget=forms.RadioSelect)
    cap = AmountText(help_text="A first or lower cap applies at once. The player is told.")
    note = TextField(required=False, help_text="Needed, unless it is fine. Only staff see it.")
    next_on = DayField(label="Next review")

    kind = period = ""

    def clean_cap(self) -> int | None:
        """The field is hidden, and means nothing, under another decision."""
        if self.cleaned_data.get("decision") != Decision.CAP:
            return None
        return read_amount(self.kind, self.cleaned_data["cap"], period=self.period, required=True)


class Review(Action[Player]):
    right = Right.REVIEW_LIMITS
    title = "Your review"
    Form = ReviewForm

    def __init__(self, request: StaffRequest, subject: Player, kind: str, period: str) -> None:
        super().__init__(request, subject)
        self.kind, self.period = kind, period
        self.key = (subject.pk, kind, period)

    def limit(self) -> Limit:
        player = self.subject
        of_kind = in_force_now(player, time_for(player), kind=self.kind)
        unset = Limit(player=player, kind=self.kind, period=self.period)
        return next((each for each in of_kind if each.period == self.period), unset)

    def initial(self) -> dict[str, Any]:
        return {"decision": Decision.FINE, "next_on": reviews.usual_next(timezone.now())}

    def facts(self) -> Facts:
        """Not the use, which moves with every spin."""
        limit, player = self.limit(), self.subject
        last = player.limit_reviews.filter(kind=self.kind, period=self.period).order_by("pk").last()
        markers = Marker.objects.filter(case__player=player, case__closed_at=None)
        is_pending = limit.is_pending(time_for(player))
        return {
            "their_limit": wording.quantity(self.kind, limit.amount),
            "their_cap": wording.quantity(self.kind, limit.lowest_cap),
            "pending_increase": is_pending and wording.quantity(self.kind, limit.wanted),
            "open_markers": [marker.get_kind_display() for marker in markers],
            "last_review": last and f"that of {last.reviewer}, {cells.exactly(last.at)}",
        }

    def form(self, data: Any = None) -> forms.Form:
        form: Any = super().form(data)
        form.kind, form.period = self.kind, self.period
        form.fields["cap"].label = "Cap, in minutes" if self.kind == Limit.Kind.TIME else "Cap"
        return form  # type: ignore[no-any-return]

    def perform(self, answers: dict[str, Any]) -> str:
        made, proposal = reviews.review(
            actor=self.actor, player=self.subject, kind=self.kind, period=self.period, **answers
        )
        about = f"Reviewed the {self.limit().name} of {self.subject}"
        return f"{about}. {proposed(proposal)}" if proposal else f"{about}. {made.outcome}."

    def back(self) -> str:
        """The next row was chosen as the page was drawn, since this one may now leave the list."""
        sent = self.request.POST
        if following := sent.get("then"):
            onward = with_filters(self.request, "review_limit", *read_key(following))
        else:
            onward = with_filters(self.request, "limits")
        if sent.get("decision") != Decision.CONTACT:
            return onward
        query = urlencode({"template": ABOUT_LIMITS, "next": onward})
        return f"{url_of(self.subject, 'write')}?{query}"

    def page(self, form: forms.Form | None = None) -> HttpResponseBase:
        player, limit, now = self.subject, self.limit(), time_for(self.subject)
        audit_log.record(actor=self.actor, action="limit_viewed", player=player, target=limit.name)
        use = use_of(limit, now)
        days = activity.last_days(player, charts.DAYS, now)
        history = changes.with_previous(player.limit_changes.filter(kind=self.kind))
        return show(
            self.request,
            "limits/review",
            f"{player}: {limit.name}",
            action=self,
            form=form,
            player=player,
            age=player.date_of_birth and age(player.date_of_birth, on=timezone.localdate()),
            use=use,
            percent=percent_used(use.used, limit.in_force),
            near=NEAR_PERCENT,
            uses=limits_of(player, now),
            wallet=wallet_of(player),
            figures=figures_of(player, now - timedelta(days=30), now + timedelta(seconds=1)),
            days=days,
            charts=charts.charts_of(days),
            in_force=breaks_at(player, now),
            cases=player.cases.filter(closed_at=None).prefetch_related("markers"),
            changes=[
                (each.at, changes.limit_change(each))
                for each in history.order_by("-at", "-pk")[:_RECENT]
            ],
            reviews=player.limit_reviews.select_related("reviewer").order_by("-pk")[:_RECENT],
            contacts=player.contacts.order_by("-at")[:_RECENT],
            checks=player.checks.current().order_by("-kind"),
            now=now,
            list_url=with_filters(self.request, "limits"),
            **self._place(),
        )

    def _place(self) -> dict[str, Any]:
        """Where the row is in the officer's list. After one that has left it comes its first."""
        keys = [row.key for row in FilterForm(self.request).selection().rows(timezone.now())]
        number = keys.index(self.key) + 1 if self.key in keys else 0
        place: dict[str, Any] = {"number": number, "count": len(keys)}
        if number > 1:
            place["earlier"] = with_filters(self.request, "review_limit", *keys[number - 2])
        if number < len(keys):
            place["later"] = with_filters(self.request, "review_limit", *keys[number])
            place["then"] = write_key(keys[number])
        return place


def review_page(request: StaffRequest, pk: int, kind: str, period: str) -> HttpResponseBase:
    """An auditor sees the same screen, without its form."""
    require(request.user, Right.READ_LIMITS)
    if kind not in Limit.Kind.values or period not in Period.values:
        raise Http404
    review = Review(request, get_object_or_404(Player, pk=pk, is_staff=False), kind, period)
    if request.method in ("GET", "HEAD") and not review.is_offered():
        return review.page()
    return review.respond()
