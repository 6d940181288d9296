"""Finding a night, and how far it has come. It ends by its spins, with nobody to write that."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Count, Func, IntegerField, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from fairness.models import SharedSpin
from roulette.models import Night

__all__ = [
    "Progress",
    "are_offered",
    "locked_night",
    "nights",
    "progress_of",
    "stage_of",
    "with_stages",
]


def are_offered() -> bool:
    """A contest for real money would reward betting more."""
    return settings.CASHIER == "play"


def nights() -> QuerySet[Night]:
    every = Night.objects.select_related("table")
    return every if are_offered() else every.none()


def locked_night(night: Night) -> Night:
    """The night as it stands, held against its host, joiners and slips until the commit.

    Lock a player before it, and the spin after it.
    """
    return nights().select_for_update(no_key=True, of=["self"]).get(pk=night.pk)


@dataclass(frozen=True)
class Progress:
    night: Night
    played: int
    is_running: bool
    """Whether a spin's countdown has begun. Nothing that the host does stops it."""
    last_closed_at: datetime | None

    @property
    def is_over(self) -> bool:
        return self.night.status == Night.Status.ENDED or self.played >= self.night.spins

    @property
    def final_since(self) -> datetime | None:
        if not self.is_over or self.is_running:
            return None
        return max(filter(None, (self.night.ended_at, self.last_closed_at)))

    @property
    def stage(self) -> str:
        """`waiting`, `playing`, `paused` or `finished`. A running spin is still `playing`."""
        if self.is_running:
            return Night.Status.PLAYING.value
        return "finished" if self.is_over else self.night.status

    @property
    def caption(self) -> str:
        spin = _("Spin %(number)s of %(spins)s") % {
            "number": self.played + 1,
            "spins": self.night.spins,
        }
        others = {"waiting": _("Starting soon"), "paused": _("Play is paused")}
        return _("Final standings") if self.final_since else others.get(self.stage, spin)


def progress_of(night: Night) -> Progress:
    closed = Q(status=SharedSpin.Status.CLOSED)
    found = SharedSpin.objects.filter(table=night.table.slug).aggregate(
        played=Count("pk", filter=closed),
        running=Count("closes_at", filter=Q(status=SharedSpin.Status.OPEN)),
        last=Max("closed_at", filter=closed),
    )
    return Progress(night, found["played"], bool(found["running"]), found["last"])


def with_stages(some: QuerySet[Night]) -> QuerySet[Night]:
    """For a list of nights, so that `stage_of` costs no statement."""
    closed = SharedSpin.objects.filter(
        table=OuterRef("table__slug"), status=SharedSpin.Status.CLOSED
    )
    played = closed.values(n=Func("pk", function="COUNT", output_field=IntegerField()))
    return some.annotate(played=played)


def stage_of(night: Any) -> str:
    """The stage of one of `with_stages`, as its next slip would find it."""
    return Progress(night, night.played, is_running=False, last_closed_at=None).stage
