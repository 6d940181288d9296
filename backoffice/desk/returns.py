"""Excluded players who ask to come back."""

from datetime import timedelta
from typing import Any

from django.http import HttpResponse

from backoffice import interventions
from backoffice.desk import cells
from backoffice.desk.actions import Action
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, field_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.desk.stale import Facts
from backoffice.models import Right
from backoffice.play_figures import figures_of
from casino import audit_log
from casino.lock import time_for
from responsible_gaming.bars import stretches_of
from responsible_gaming.models import Break, IdentityMatch, ReturnRequest

Status = ReturnRequest.Status


class _Decide(Action[ReturnRequest]):
    right = Right.PROTECT_PLAYERS
    approves: bool
    news: str

    def applies(self) -> bool:
        return self.subject.status == Status.OPEN

    def about(self) -> str:
        return f"{self.subject.player} asks to return."

    def perform(self, answers: dict[str, Any]) -> str:
        interventions.decide_return(
            actor=self.actor, request=self.subject, approve=self.approves, **answers
        )
        return self.news


class Approve(_Decide):
    title = "Let them return"
    explanation = "The exclusion ends 24 hours from now. Their limits and caps stay."
    approves, news = True, "The exclusion will end in 24 hours."

    def facts(self) -> Facts:
        player = self.subject.player
        return {
            "refused_attempts": player.attempts.count(),
            "similar_accounts": IdentityMatch.objects.filter(other=player).count(),
        }


class Decline(_Decide):
    title = "Keep the exclusion"
    explanation = "The player is told, without your reason, and may ask again."
    is_grave = True
    approves, news = False, "The exclusion stays."


def return_page(request: StaffRequest, asked: ReturnRequest) -> HttpResponse:
    player = asked.player
    audit_log.record(actor=request.user, action="return_viewed", player=player, target=asked)
    exclusions = player.breaks.filter(kind=Break.Kind.SELF_EXCLUSION, started_at__lt=asked.asked_at)
    began = exclusions.latest("started_at").started_at
    return show(
        request,
        "return",
        f"{player} asks to return",
        asked=asked,
        now=time_for(player),
        stretches=stretches_of(player)[::-1],
        figures=figures_of(player, began - timedelta(days=30), began),
        attempts=player.attempts.filter(at__gte=began).count(),
        lookalikes=IdentityMatch.objects.filter(other=player).select_related("player"),
        cases=player.cases.order_by("-opened_at").prefetch_related("markers"),
    )


class Returns(DeskList[ReturnRequest]):
    right = Right.READ_CASES
    title = "Requests to return"
    explanation = "A player can ask only once the term of their self-exclusion is over."
    nothing = "No such request is waiting."
    pages = {"change": return_page}
    row_actions = {"approve": Approve, "decline": Decline}
    list_display = [
        column("Player", "player"),
        column("Asked", "asked_at", cells.when, sorts=True),
        column("Status", "status", cells.badge),
        column("Decided by", "decided_by"),
        column("Exclusion ends", "effective_at", cells.when),
    ]
    list_filter = [field_filter("status", "status", Status.choices, default=Status.OPEN)]
    list_select_related = ["player", "decided_by"]
    ordering = ["asked_at"]
