"""When a case is due."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import models
from django.db.models import DateTimeField, F, OuterRef, QuerySet, Subquery, When
from django.db.models.functions import Coalesce, Least

from responsible_gaming.models import Case, Marker, Severity

_GRAVE = [kind for kind in Marker.Kind if Marker(kind=kind).severity == Severity.HIGH]


def with_due_dates(cases: QuerySet[Case]) -> QuerySet[Case]:
    """Adds `due_at`. A case that turns grave has its shorter time from then, and never longer."""
    grave = Marker.objects.filter(case=OuterRef("pk"), kind__in=_GRAVE).order_by("raised_at")
    grave_since = Coalesce(Subquery(grave.values("raised_at")[:1]), "opened_at")
    usual = F("opened_at") + timedelta(days=settings.DUE_DAYS["case"])
    urgent = Least(usual, grave_since + timedelta(days=settings.DUE_DAYS["grave_case"]))
    return cases.annotate(
        due_at=models.Case(
            When(severity=Severity.HIGH, then=urgent), default=usual, output_field=DateTimeField()
        )
    )


def open_cases(now: datetime) -> QuerySet[Case]:
    return with_due_dates(Case.objects.filter(closed_at=None)).prefetch_related("markers")


def ids_falling_due(since: datetime, until: datetime) -> list[int]:
    """Every open case whose `due_at` lies between, and perhaps others. Found by indexes."""
    usual, urgent = (timedelta(days=settings.DUE_DAYS[kind]) for kind in ("case", "grave_case"))
    return [
        *_opened(since - usual, until - usual),
        *ids_turning_grave(since - urgent, until - urgent),
    ]


def ids_turning_grave(since: datetime, until: datetime) -> list[int]:
    """Every open case that became grave between, and perhaps others. Found by indexes."""
    raised = Marker.objects.filter(raised_at__range=(since, until), kind__in=_GRAVE).order_by()
    return [*raised.values_list("case", flat=True), *_opened(since, until)]


def _opened(since: datetime, until: datetime) -> list[int]:
    opened = Case.objects.filter(closed_at=None, opened_at__range=(since, until))
    return list(opened.values_list("pk", flat=True))


def reasons_for(case: Case) -> str:
    return ", ".join(marker.get_kind_display() for marker in case.markers.all())
