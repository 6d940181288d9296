"""What staff did and looked at."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.http import HttpResponse
from django.utils import timezone

from backoffice.desk import cells
from backoffice.desk.cells import column
from backoffice.desk.lists import DeskList, choice_filter
from backoffice.desk.pages import StaffRequest, show
from backoffice.models import Right
from backoffice.search import named
from casino.models import AuditEvent, Player

LOOKS = Q(action__endswith="_viewed")
_EXPORTS = Q(action__endswith="_exported")
_SIGN_INS = Q(action="signed_in")


def event_page(request: StaffRequest, event: AuditEvent) -> HttpResponse:
    before, after = event.before or {}, event.after or {}
    changes = [
        (cells.sentence(name), _written(before.get(name)), _written(after.get(name)))
        for name in before | after
    ]
    return show(request, "audit_event", cells.sentence(event.action), event=event, changes=changes)


def _written(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)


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
        column("Record", "target", cells.excerpt),
        column("Why", "reason", cells.excerpt),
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
    list_select_related = ["actor", "player"]
    ordering = ["-at"]
    search_help_text = "A member of staff, a player, an action or words of the reason."

    def matching(self, term: str) -> Q:
        return (
            Q(actor__in=Player.objects.filter(named(term), is_staff=True))
            | Q(action__icontains=term.replace(" ", "_"))
            | Q(target__icontains=term)
            | Q(reason__icontains=term)
        )
