"""The regulator's figures on complaints, and the time that they took."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import timedelta
from decimal import Decimal
from functools import partial
from statistics import mean, median

from django.db.models import F, Q, QuerySet

from backoffice.totals.figure import Figure
from responsible_gaming.models import Conversation
from responsible_gaming.periods import Span

_MEASURES: dict[str, Callable[[list[float]], float]] = {
    "Average": mean,
    "Median": median,
    "Most": max,
}


def figures(span: Span) -> Iterator[Figure]:
    complaints = Figure("Complaints", Conversation.objects.complaints(), "opened_at", describe=_say)
    yield (received := complaints.where("Complaints received").within(span))
    yield received.part("Complaints that dispute a round", kind=Conversation.Kind.DISPUTE)
    yield (
        decided := replace(complaints, name="Complaints decided", time="decided_at").within(span)
    )
    for outcome in Conversation.Outcome:
        yield decided.part(f"Complaints: {outcome.replace('_', ' ')}", outcome=outcome)
    yield decided.where("Complaints decided after their due date", decided_at__gt=F("decide_by"))
    for word, measure in _MEASURES.items():
        name = f"{word} days to decide a complaint"
        yield replace(decided, name=name, measure=partial(_days_taken, measure))
    undecided = Q(decided_at=None) | Q(decided_at__gte=span.end)
    yield complaints.where(
        "Complaints open at the end of the last day", undecided, opened_at__lt=span.end
    )


def _days_taken(
    measure: Callable[[list[float]], float], decided: QuerySet[Conversation]
) -> Decimal | None:
    times = decided.values_list("opened_at", "decided_at")
    days = [(end - start) / timedelta(days=1) for start, end in times if end]
    return Decimal(f"{measure(days):.1f}") if days else None


def _say(complaint: Conversation) -> str:
    if not complaint.decided_at:
        return f"{complaint}: open"
    days = (complaint.decided_at - complaint.opened_at) / timedelta(days=1)
    return f"{complaint}: {complaint.get_outcome_display().lower()}, after {days:.1f} days"
