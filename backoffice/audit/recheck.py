"""Play in a range of days that passed a limit or break, without redoing the night's work."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from backoffice.audit.protection import breaches_between
from backoffice.audit.report import Fault
from backoffice.models import AuditRun
from casino.models import Player
from responsible_gaming.periods import Span
from wallet.models import Payment

OVERLAP = timedelta(hours=1)
"""What came this shortly before an audit is rechecked too, since clocks differ."""


@dataclass(frozen=True)
class Recheck:
    breaches: list[Fault]
    audit: AuditRun | None
    """The one that answers for the older play of those in whose records it found no fault."""


def recheck(span: Span) -> Recheck:
    """All that the last audit did not see, or found a fault in, is read again now."""
    finished = AuditRun.objects.filter(unsound__isnull=False, finished_at__lte=timezone.now())
    audit = finished.order_by("pk").last()
    if not audit or (seen_until := audit.started_at - OVERLAP) <= span.start:
        return Recheck(breaches_between(*span), None)
    credited_since = Payment.objects.filter(settled_at__gte=seen_until, created_at__lt=seen_until)
    doubted = Q(pk__in=audit.unsound) | Q(pk__in=credited_since.values("player"))
    breaches = breaches_between(
        span.start, min(seen_until, span.end), among=Player.objects.filter(doubted)
    )
    if seen_until < span.end:
        breaches += breaches_between(seen_until, span.end)
    return Recheck(breaches, audit)
