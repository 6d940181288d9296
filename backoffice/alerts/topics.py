"""What staff can be told of. Nothing here may quote a player's record or anyone's typed text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from backoffice import proposals
from backoffice.due import SOURCES, cases
from backoffice.limits import site_caps
from backoffice.models import AuditRun, Right
from backoffice.reconciliation import adds_up, moments_of
from backoffice.roles import may
from casino.models import Player
from responsible_gaming.models import Case, Severity
from wallet.models import BankStatement, PayoutBatch

DAYS_WATCHED = 3
"""Of audits and of the books, today included. The audit finds what is wrong in older books."""
STATEMENTS_WATCHED = timedelta(days=31)
_NO_END = datetime(9999, 1, 1, tzinfo=UTC)


class Matter(NamedTuple):
    key: str
    """The same for as long as the matter lasts."""
    words: str
    path: str


@dataclass(frozen=True)
class Topic:
    code: str
    title: str
    rights: tuple[Right, ...]
    """Any one of them will do."""
    matters: Callable[..., Iterator[Matter]]
    """Given a member and a moment: those that stand then, and that the member may see."""
    takes_since: bool = False
    """Whether `matters` takes `since=`, and may then leave out those that stood before. Such a
    topic has a backlog that can grow with the players, and a matter that returns has a new key."""
    is_same_for_all: bool = False


def _failed_audits(member: Player, now: datetime) -> Iterator[Matter]:
    failed = Q(fault_count__gt=0) | Q(finished_at=None, started_at__lt=now - AuditRun.STUCK_AFTER)
    recent = AuditRun.objects.filter(failed, started_at__gte=now - timedelta(days=DAYS_WATCHED))
    for run in recent.order_by("pk"):
        page = reverse("admin:backoffice_auditrun_change", args=[run.pk])
        yield Matter(
            f"{run.pk}:{run.result}",
            f"{run} {'found faults' if run.fault_count else 'did not finish'}",
            page if may(member, Right.READ_BOOKS) else reverse("admin:index"),
        )


def _unbalanced_books(member: Player, now: datetime) -> Iterator[Matter]:
    def page(day: date) -> str:
        return f"{reverse('admin:reconciliation')}?day={day}"

    today = timezone.localdate(now)
    for day in (today - timedelta(days=ago) for ago in range(DAYS_WATCHED)):
        if not adds_up(*moments_of(day)):
            yield Matter(str(day), f"The books of {day} do not add up", page(day))
    unsound = BankStatement.objects.filter(
        Q(unexplained__gt=0) | Q(unexplained__lt=0), last_day__gte=today - STATEMENTS_WATCHED
    )
    for day in sorted({each.last_day for each in unsound if each.last_day}):
        yield Matter(f"bank:{day}", f"The bank’s statement of {day} does not add up", page(day))


def _grave_cases(member: Player, now: datetime, since: datetime | None = None) -> Iterator[Matter]:
    grave = Case.objects.filter(closed_at=None, severity=Severity.HIGH).order_by("pk")
    # With no end, as a player's clock can date a marker ahead.
    for case in grave.filter(pk__in=cases.ids_turning_grave(since, _NO_END)) if since else grave:
        page = reverse("admin:responsible_gaming_case_change", args=[case.pk])
        yield Matter(str(case.pk), f"{case} is grave", page)


def _waiting_proposals(member: Player, now: datetime) -> Iterator[Matter]:
    for proposal in proposals.waiting_for(member).order_by("proposed_at"):
        page = reverse("admin:backoffice_proposal_change", args=[proposal.pk])
        yield Matter(str(proposal.pk), f"Proposal: {proposal.get_kind_display()}", page)
    if may(member, Right.CAP_EVERYONE):
        for cap in site_caps.waiting_for(member).order_by("pk"):
            words = "Proposal: A looser cap for everyone"
            yield Matter(f"cap:{cap.pk}", words, reverse("admin:site_caps"))
    if may(member, Right.MOVE_MONEY):
        batches = PayoutBatch.objects.filter(status=PayoutBatch.Status.WAITING)
        for batch in batches.exclude(made_by=member).order_by("pk"):
            page = reverse("admin:wallet_payoutbatch_change", args=[batch.pk])
            yield Matter(f"batch:{batch.pk}", "Proposal: A batch of payouts", page)


def _overdue_work(member: Player, now: datetime, since: datetime | None = None) -> Iterator[Matter]:
    for source in SOURCES:
        if may(member, source.right):
            for row in source.overdue_rows(now, since=since):
                item = source.item_of(row, now)
                key = f"{item.kind}:{item.key}:{item.due_at.timestamp():.0f}"
                yield Matter(key, f"Overdue: {item.kind}", item.url)


BOOKS = Topic(
    "books",
    "Books that do not balance",
    (Right.READ_BOOKS,),
    _unbalanced_books,
    is_same_for_all=True,
)
TOPICS = [
    Topic("audit", "A failed audit", (Right.READ_BOOKS, Right.READ_SETUP), _failed_audits),
    BOOKS,
    Topic("grave_case", "A grave case", (Right.READ_CASES,), _grave_cases, takes_since=True),
    Topic(
        "proposal",
        "A proposal that waits for you",
        (Right.PROTECT_PLAYERS, Right.MOVE_MONEY),
        _waiting_proposals,
    ),
    Topic(
        "overdue",
        "Work that is overdue",
        tuple(each.right for each in SOURCES),
        _overdue_work,
        takes_since=True,
    ),
]


def topics_for(member: Player) -> list[Topic]:
    """Those that their roles allow now, whatever they chose earlier. None if they have left."""
    return [topic for topic in TOPICS if any(may(member, right) for right in topic.rights)]


class Survey:
    """What one run of a sweep finds. A topic that is the same for all is worked out once."""

    def __init__(self) -> None:
        self.now = timezone.now()
        self._shared: dict[str, list[Matter]] = {}

    def matters(self, topic: Topic, member: Player, since: datetime | None = None) -> list[Matter]:
        if topic.code in self._shared:
            return self._shared[topic.code]
        found = list(topic.matters(member, self.now, **{"since": since} if since else {}))
        if topic.is_same_for_all:
            self._shared[topic.code] = found
        return found
