"""Play in a range of days that passed a limit or break, without redoing the night's work."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import chain, groupby
from operator import itemgetter
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from backoffice.audit.protection import breaches_in
from backoffice.audit.records import NO_RECORDS, Window, plays_in, records_of
from backoffice.audit.report import Fault
from backoffice.models import AuditRun
from backoffice.one_moment import one_moment
from casino.models import Player
from casino.sql import among_ids
from fairness.models import Round
from responsible_gaming.models import Break, LimitChange, SiteCap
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


def breaches_between(
    since: datetime, before: datetime, among: QuerySet[Player] | None = None
) -> list[Fault]:
    """Those of everyone who was active then, in a number of queries that does not grow."""
    window, faults = Window(since, before), list[Fault]()
    with one_moment():
        emails, in_play = _protected(since, before, among)
        records = records_of(Player.objects.filter(pk__in=among_ids(emails)), window)
        rounds = Round.objects.filter(player__in=among_ids(in_play))
        plays = groupby(plays_in(rounds, window), itemgetter(0))
        turn, played = next(plays, (None, iter(())))
        for id, email in sorted(emails.items()):
            own = played if turn == id else ()
            faults += breaches_in(records.get(id, NO_RECORDS), own, since=since, whose=email)
            if turn == id:
                turn, played = next(plays, (None, iter(())))
    return faults


def _protected(
    since: datetime, before: datetime, among: QuerySet[Player] | None
) -> tuple[dict[int, str], list[int]]:
    """The active who have had a limit, cap or break, and those whose spins could have passed it."""

    def has(records: QuerySet[Any]) -> Exists:
        return Exists(records.filter(player=OuterRef("pk")))

    changes = LimitChange.objects.all()
    rounds = Round.objects.filter(played_at__gte=since, played_at__lt=before)
    players = (Player.objects.all() if among is None else among).filter(
        has(rounds)
        | has(Payment.objects.filter(created_at__gte=since, created_at__lt=before))
        | has(changes.filter(at__gte=since, at__lt=before))
    )
    if not (capped := set(SiteCap.objects.values_list("kind", flat=True))):
        players = players.filter(has(changes) | has(Break.objects.all()))
    emails = dict(players.values_list("pk", "email"))
    if capped - {LimitChange.Kind.DEPOSIT}:
        return emails, list(emails)
    later = rounds.filter(player=OuterRef("player"), played_at__gte=OuterRef("started_at"))
    on_play = changes.exclude(kind=LimitChange.Kind.DEPOSIT), Break.objects.filter(Exists(later))
    found = (each.filter(player__in=among_ids(emails)).values_list("player") for each in on_play)
    return emails, [id for (id,) in chain(*found)]
