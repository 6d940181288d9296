"""What keeps a player from depositing and playing, now or at a past moment."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from casino.models import Player
from casino.refusals import Refusal
from responsible_gaming import refusals, wording
from responsible_gaming.models import Break, IdentityMatch, ReturnRequest

Kind = Break.Kind


@dataclass(frozen=True)
class Stretch:
    """A break, and the moment at which it stops barring play, if that is known."""

    taken: Break
    ends_at: datetime | None

    def covers(self, moment: datetime) -> bool:
        return self.taken.started_at <= moment and (self.ends_at is None or moment < self.ends_at)


@dataclass(frozen=True)
class Bars:
    breaks: list[Break]
    is_held: bool
    is_closed: bool

    @property
    def exclusion(self) -> Break | None:
        return self._longest(Kind.SELF_EXCLUSION)

    @property
    def time_out(self) -> Break | None:
        return self._longest(Kind.TIME_OUT)

    @property
    def suspension(self) -> Break | None:
        return self._longest(Kind.SUSPENSION)

    def until(self, kind: str) -> datetime | None:
        """The latest end among the breaks of a kind, or None if one of them has no end."""
        ends = [each.until for each in self.breaks if each.kind == kind]
        return None if None in ends else max(filter(None, ends), default=None)

    def refusal(self) -> Refusal | None:
        if self.exclusion:
            return refusals.SelfExcluded(until=refusals.iso(self.until(Kind.SELF_EXCLUSION)))
        if self.time_out:
            until = self.time_out.term_ends_at
            return refusals.TimedOut(
                f"You are on a time-out until {wording.when(until)}. "
                "You can still withdraw your balance.",
                until=refusals.iso(until),
            )
        if self.suspension:
            return refusals.Suspended()
        if self.is_held:
            return refusals.UnderReview()
        return refusals.AccountClosed() if self.is_closed else None

    def _longest(self, kind: Kind) -> Break | None:
        of_kind = (each for each in self.breaks if each.kind == kind)
        return max(of_kind, key=lambda each: each.term_ends_at, default=None)


def bars_of(player: Player, now: datetime) -> Bars:
    return Bars(
        breaks=breaks_at(player, now),
        is_held=player.matches.exclude(status=IdentityMatch.Status.CLEARED).exists(),
        is_closed=Player.objects.filter(pk=player.pk, closed_at__isnull=False).exists(),
    )


def breaks_at(player: Player, moment: datetime) -> list[Break]:
    return [each.taken for each in stretches_of(player) if each.covers(moment)]


def breaks_in_force() -> QuerySet[Break]:
    """Everyone's, for lists. An exclusion is over once a later request to return takes effect."""
    now = timezone.now()
    returned = ReturnRequest.objects.filter(
        player=OuterRef("player"), asked_at__gt=OuterRef("started_at"), effective_at__lte=now
    )
    return Break.objects.filter(
        Q(kind=Kind.TIME_OUT, until__gt=now)
        | Q(kind=Kind.SUSPENSION, lifting=None)
        | Q(~Exists(returned), kind=Kind.SELF_EXCLUSION)
    )


def stretches_of(player: Player) -> list[Stretch]:
    """Every break that the player has had, oldest first."""
    breaks = list(player.breaks.select_related("lifting").order_by("started_at"))
    was_excluded = any(each.kind == Kind.SELF_EXCLUSION for each in breaks)
    returns = list(player.return_requests.exclude(effective_at=None)) if was_excluded else []
    return [Stretch(each, _end_of(each, returns)) for each in breaks]


def _end_of(taken: Break, returns: Iterable[ReturnRequest]) -> datetime | None:
    if taken.kind == Kind.TIME_OUT:
        return taken.until
    if taken.kind == Kind.SUSPENSION:
        return taken.lifting.at if hasattr(taken, "lifting") else None
    ends = (each.effective_at for each in returns if each.asked_at >= taken.term_ends_at)
    return min(filter(None, ends), default=None)
