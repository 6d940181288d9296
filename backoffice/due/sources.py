"""Every kind of work that has a due date."""

from datetime import timedelta
from operator import attrgetter

from django.urls import reverse
from django.utils import timezone

from backoffice import checks
from backoffice.due import cases
from backoffice.due.source import Source
from backoffice.models import LimitReview, Right
from backoffice.payouts import holds
from responsible_gaming.models import Conversation

REVIEWS_AHEAD = timedelta(days=7)
"""Every reviewed limit has a next date, so it is listed only when that is near."""

SOURCES = [
    Source(
        "Case", Right.READ_CASES, cases.open_cases, about=cases.reasons_for, assignee="assignee"
    ),
    Source(
        "Complaint",
        Right.READ_MESSAGES,
        lambda now: Conversation.objects.waiting().open_complaints(),
        assignee="assignee",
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
