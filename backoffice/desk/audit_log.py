"""What staff did and looked at."""

from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html_join

from backoffice import changes
from backoffice.desk import cells
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.models import Proposal, Right
from backoffice.search import named
from casino.models import AuditEvent, Player

LOOKS = Q(action__endswith="_viewed")
_EXPORTS = Q(action__endswith="_exported")
_SIGN_INS = Q(action="signed_in")


def event_page(request: StaffRequest, event: AuditEvent) -> HttpResponse:
    approved = Proposal.objects.filter(status=Proposal.Status.APPROVED, player=event.player_id)
    return show(
        request,
        "audit_event",
        cells.sentence(event.action),
        event=event,
        subject=changes.subject_of(event),
        words=changes.own_words(event),
        proposal=approved.filter(decided_at=event.at).first(),
        changes=changes.values_of(event),
    )


def _within(days: int) -> Any:
    return lambda request: Q(at__gte=timezone.now() - timedelta(days=days))


class AuditLog(DeskList[AuditEvent]):
    right = Right.READ_AUDIT_LOG
    title = "Audit log"
    explanation = (
        "Every staff action, every look at a player’s file and every export. "
        "Nobody can change or delete an event."
    )
    pages = {"change": event_page}
    list_display = [
        column("When", "at", cells.exactly, sorts=True),
        column("Who", "actor"),
        column("What", "action", cells.sentence),
        cells.PLAYER,
        "record",
        "why",
    ]
    list_filter = [
        choice_filter(
            "kind",
            "kind",
            {
                "changes": ("Changes", ~(LOOKS | _EXPORTS | _SIGN_INS)),
                "looks": ("Looks", LOOKS),
                "exports": ("Exports", _EXPORTS),
                "sign-ins": ("Sign-ins", _SIGN_INS),
            },
        ),
        choice_filter(
            "within",
            "time",
            {"day": ("Last 24 hours", _within(1)), "month": ("Last 30 days", _within(30))},
        ),
    ]
    ordering = ["-at"]
    search_help_text = "A member of staff, a player, an action or words of the reason."

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEvent]:
        return changes.with_authors(super().get_queryset(request)).select_related("player")

    @admin.display(description="Record and change")
    def record(self, event: AuditEvent) -> str:
        changed = "; ".join(map(str, changes.changes_of(event)))
        lines = filter(None, (changes.subject_of(event), changed))
        return format_html_join("", "<div>{}</div>", ((cells.excerpt(line),) for line in lines))

    @admin.display(description="In their words")
    def why(self, event: AuditEvent) -> str:
        return cells.excerpt(changes.own_words(event))

    def matching(self, term: str) -> Q:
        return (
            Q(actor__in=Player.objects.filter(named(term), is_staff=True))
            | Q(action__icontains=term.replace(" ", "_"))
            | Q(target__icontains=term)
            | Q(reason__icontains=term)
        )
