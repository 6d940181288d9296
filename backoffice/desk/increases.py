"""Players' requests for higher limits, beside their losses and markers."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import Exists, OuterRef, Prefetch, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.utils import timezone

from backoffice import interventions
from backoffice.desk import cells
from backoffice.desk.actions import Action, TextField
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import list_url
from backoffice.models import Right
from backoffice.play_figures import net_since
from backoffice.roles import may
from responsible_gaming import wording
from responsible_gaming.models import Case, Limit, LimitChange

Event = LimitChange.Event

RECENT = timedelta(days=30)


def _wish(request: LimitChange) -> str:
    old, new = (wording.quantity(request.kind, each) for each in (request.amount, request.wanted))
    return f"{request.name.capitalize()}: {old} → {new}"


class Decline(Action[LimitChange]):
    right = Right.PROTECT_PLAYERS
    title = "Decline the increase"
    explanation = "The limit stays as it is. Nobody can approve an increase sooner."
    is_grave = True

    class Form(forms.Form):
        reason = TextField(help_text="The player sees these words.")

    def about(self) -> str:
        return f"{self.subject.player}. {_wish(self.subject)}"

    def perform(self, answers: dict[str, Any]) -> str:
        asked = self.subject
        seen = Limit(
            player=asked.player, kind=asked.kind, period=asked.period, requested_at=asked.at
        )
        interventions.decline_increase(actor=self.actor, limit=seen, **answers)
        return f"Declined, and {asked.player} has been told."

    def back(self) -> str:
        return list_url(LimitChange)


class Increases(DeskList[LimitChange]):
    right = Right.READ_CASES
    title = "Limit increases"
    explanation = (
        "An increase applies only when the player confirms it after the wait. Until then, you can "
        "decline it."
    )
    nothing = "No such increase has been asked for."
    row_actions = {"decline": Decline}
    list_filter = [
        choice_filter(
            "show",
            "status",
            {
                "recent": (
                    "Pending and recent",
                    lambda _: Q(is_pending=True) | Q(at__gte=timezone.now() - RECENT),
                ),
                "pending": ("Pending", Q(is_pending=True)),
            },
            default="recent",
        )
    ]
    list_select_related = ["player"]

    def get_ordering(self, request: HttpRequest) -> list[Any]:
        return ["-is_pending", "-at"]

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        columns = [
            cells.PLAYER,
            "wish",
            column("Asked", "at", cells.when, sorts=True),
            column("Net in 30 days", "net", cells.change),
            "markers",
            "status",
        ]
        return [*columns, "decision"] if may(request.user, Decline.right) else columns

    def get_queryset(self, request: HttpRequest) -> QuerySet[LimitChange]:
        now = timezone.now()
        same = {name: OuterRef(name) for name in ("player", "kind", "period")}
        waiting = Limit.objects.filter(**same, requested_at=OuterRef("at"), confirm_until__gt=now)
        ends = LimitChange.objects.filter(**same, pk__gt=OuterRef("pk")).exclude(event=Event.CAPPED)
        open_cases = Case.objects.filter(closed_at=None).prefetch_related("markers")
        return (
            LimitChange.objects.filter(event=Event.REQUESTED)
            .annotate(
                is_pending=Exists(waiting),
                ended=Subquery(ends.order_by("pk").values("event")[:1]),
                net=net_since(now - RECENT),
            )
            .prefetch_related(Prefetch("player__cases", open_cases, to_attr="open_cases"))
        )

    @admin.display(description="Request")
    def wish(self, request: LimitChange) -> str:
        return _wish(request)

    @admin.display(description="Open markers")
    def markers(self, request: Any) -> str:
        return cells.markers(m for case in request.player.open_cases for m in case.markers.all())

    @admin.display(description="Status")
    def status(self, request: Any) -> str:
        return cells.badge("pending" if request.is_pending else request.ended or Event.LAPSED)

    @admin.display(description="Action")
    def decision(self, request: Any) -> str:
        return cells.link(request, "Decline", page="decline") if request.is_pending else ""
