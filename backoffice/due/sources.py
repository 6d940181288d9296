"""Every kind of work that has a due date."""

from datetime import datetime, timedelta
from operator import attrgetter
from uuid import UUID

from django.urls import reverse
from django.utils import timezone

from backoffice import checks
from backoffice.due import cases
from backoffice.due.source import Source
from backoffice.models import LimitReview, Right
from backoffice.payouts import holds
from casino.models import AuditEvent
from responsible_gaming.models import Conversation

REVIEWS_AHEAD = timedelta(days=7)
"""Every reviewed limit has a next date, so it is listed only when that is near."""


def _complaints_falling_due(since: datetime, until: datetime) -> list[UUID]:
    """An old question that is made a complaint can be overdue at once."""
    made = AuditEvent.objects.filter(at__gte=since, action="question_made_a_complaint")
    theirs = Conversation.objects.filter(player__in=list(made.values_list("player", flat=True)))
    due = Conversation.objects.filter(due_at__range=(since, until))
    return [*due.values_list("pk", flat=True), *theirs.values_list("pk", flat=True)]


SOURCES = [
    Source(
        "Case",
        Right.READ_CASES,
        cases.open_cases,
        about=cases.reasons_for,
        assignee="assignee",
        ids_falling_due=cases.ids_falling_due,
    ),
    Source(
        "Complaint",
        Right.READ_MESSAGES,
        lambda now: Conversation.objects.waiting().open_complaints(),
        assignee="assignee",
        ids_falling_due=_complaints_falling_due,
    ),
    Source(
        "Message",
        Right.READ_MESSAGES,
        lambda now: Conversation.objects.waiting().exclude(
            kind__in=Conversation.COMPLAINTS, decided_at=None
        ),
        assignee="assignee",
    ),
    Source(
        "Check",
        Right.READ_CASES,
        checks.queue,
        about=lambda player: "Identity or source of funds",
        url=lambda player: reverse("admin:casino_player_change", args=[player.pk]),
        player="",
        ids_falling_due=checks.ids_falling_due,
    ),
    Source(
        "Held payout",
        Right.READ_CASES,
        lambda now: holds.open_holds(),
        about=lambda hold: " ".join(hold.reasons),
    ),
    Source(
        "Review",
        Right.READ_LIMITS,
        lambda now: LimitReview.objects.due(timezone.localdate(now) + REVIEWS_AHEAD),
        due="next_on",
        is_due_on_a_day=True,
        url=attrgetter("next_url"),
        assignee="reviewer",
    ),
]
