"""Who waits for a check, and by when."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Case, DateTimeField, F, OuterRef, Q, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Least

from casino.models import Player
from responsible_gaming.models import Check

Kind, Result = Check.Kind, Check.Result

TIME_TO_CHECK = timedelta(days=3)
"""From signing up, where a check is required, or from the change that voided the last one."""
NOTICE = timedelta(days=30)
"""How long before a check expires its player joins the queue."""


def queue(now: datetime) -> QuerySet[Player]:
    """The open accounts that need a check, each with `due_at`, the most overdue first.

    One whose last check failed is not among them: the next move is the player's.
    """
    # Narrowed by the index first.
    ending = Q(result=Result.PASSED, expires_at__lte=now + NOTICE) | Q(result=Result.VOID)
    checks = Check.objects.filter(ending).current()
    due_soon = checks.annotate(due=_due_after_check()).filter(due__lte=now + NOTICE)
    needed = Q(pk__in=due_soon.values("player"))
    due_at: Subquery | Case = Subquery(
        due_soon.filter(player=OuterRef("pk")).order_by("due").values("due")[:1]
    )
    if settings.IDENTITY_CHECK_REQUIRED:
        never = ~Q(pk__in=Check.objects.filter(kind=Kind.IDENTITY).values("player"))
        first = F("date_joined") + TIME_TO_CHECK
        needed |= never
        due_at = Case(When(never, then=Least(first, Coalesce(due_at, first))), default=due_at)
    return _open().filter(needed).annotate(due_at=due_at).order_by("due_at", "pk")


def ids_falling_due(since: datetime, until: datetime) -> list[int]:
    """Every player whose `due_at` in the queue lies between, and perhaps others, by indexes."""
    begun = (since - TIME_TO_CHECK, until - TIME_TO_CHECK)
    expiring = Check.objects.filter(result=Result.PASSED, expires_at__range=(since, until))
    # The result is left to Python, or SQLite would read every void check by that index.
    recorded = Check.objects.filter(at__range=begun).values_list("player", "result")
    ids = list(expiring.values_list("player", flat=True))
    ids += [player for player, result in recorded if result == Result.VOID]
    if settings.IDENTITY_CHECK_REQUIRED:
        ids += Player.objects.filter(date_joined__range=begun).values_list("pk", flat=True)
    return ids


def unchecked(now: datetime) -> QuerySet[Player]:
    """The open accounts with no identity check that counts, whether or not one is required."""
    valid = Check.objects.valid(now).filter(kind=Kind.IDENTITY)
    return _open().exclude(pk__in=valid.values("player")).order_by("date_joined", "pk")


def _open() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=False, closed_at=None)


def _due_after_check() -> Case:
    return Case(
        When(result=Result.PASSED, then=F("expires_at")),
        When(result=Result.VOID, then=F("at") + TIME_TO_CHECK),
        output_field=DateTimeField(),
    )
