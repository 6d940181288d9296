"""What keeps a player from depositing and playing, now or at a past moment.

`bars_of` is the one rule, and every deposit and spin asks it. Its facts come in one statement,
`sql.BARS`, which leaves nothing out.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone

from casino.lock import real_time
from casino.models import Player
from casino.refusals import Refusal
from casino.sql import first_row, records_in
from responsible_gaming import refusals, sentences, sql
from responsible_gaming.models import Break, IdentityMatch, Lifting, ReturnRequest

Kind = Break.Kind


@dataclass(frozen=True)
class Stretch:
    """A break, and the moment at which it stops barring play, if that is known."""

    taken: Break
    ends_at: datetime | None

    def covers(self, moment: datetime) -> bool:
        if moment < self.taken.started_at:
            return False
        # Staff end a suspension. Time ends the others, and a clock that is ahead must not.
        reached = moment if self.taken.kind == Kind.SUSPENSION else real_time(moment)
        return self.ends_at is None or reached < self.ends_at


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
            return refusals.TimedOut(sentences.on_time_out(until=until), until=refusals.iso(until))
        if self.breaks:  # a suspension, or a kind that has no refusal of its own
            return refusals.Suspended()
        if self.is_held:
            return refusals.UnderReview()
        return refusals.AccountClosed() if self.is_closed else None

    def _longest(self, kind: Kind) -> Break | None:
        of_kind = (each for each in self.breaks if each.kind == kind)
        return max(of_kind, key=lambda each: each.term_ends_at, default=None)


@dataclass(frozen=True)
class _History:
    stretches: list[Stretch]
    matches: list[IdentityMatch]
    closed_at: datetime | None


def bars_of(player: Player, now: datetime) -> Bars:
    history = _history_of(player)
    has_match = any(each.status != IdentityMatch.Status.CLEARED for each in history.matches)
    return Bars(
        breaks=[each.taken for each in history.stretches if each.covers(now)],
        is_held=has_match and player.matches.holding(now).exists(),
        is_closed=history.closed_at is not None,
    )


def breaks_at(player: Player, moment: datetime) -> list[Break]:
    return bars_of(player, moment).breaks


def began_a_break_since(player: Player, moment: datetime) -> bool:
    """Or was on one at that moment."""
    stretches = stretches_of(player)
    return any(each.taken.started_at > moment or each.covers(moment) for each in stretches)


def breaks_in_force() -> QuerySet[Break]:
    """Everyone's, for staff's lists, which filter in the database. It refuses nobody.

    It is the twin of `_end_of`, and lists a break unless it is known to be over.
    `tests/responsible_gaming/test_twins.py` ties the two.
    """
    now = timezone.now()
    returned = ReturnRequest.objects.filter(
        player=OuterRef("player"),
        asked_at__gte=Coalesce(OuterRef("until"), OuterRef("started_at")),
        effective_at__lte=now,
    )
    return Break.objects.exclude(
        Q(kind=Kind.TIME_OUT, until__lte=now)
        | Q(kind=Kind.SUSPENSION, lifting__isnull=False)
        | Q(Exists(returned), kind=Kind.SELF_EXCLUSION)
    )


def stretches_of(player: Player) -> list[Stretch]:
    """Every break that the player has had, oldest first."""
    return _history_of(player).stretches


def stretches_by_player(players: QuerySet[Player]) -> dict[int, list[Stretch]]:
    """What `stretches_of` gives for each, by player's id, in two queries."""
    returns, stretches = defaultdict(list), defaultdict(list)
    for request in ReturnRequest.objects.filter(player__in=players):
        returns[request.player_id].append(request)
    breaks = Break.objects.filter(player__in=players).select_related("lifting")
    for taken in breaks.order_by("started_at"):
        stretches[taken.player_id].append(Stretch(taken, _end_of(taken, returns[taken.player_id])))
    return stretches


def _history_of(player: Player) -> _History:
    if not (row := first_row(sql.BARS, player.pk)):
        raise Player.DoesNotExist
    closed_at, breaks, liftings, requests, matches = row
    lifted = {each.suspension_id: each for each in records_in(Lifting, liftings)}
    returns = records_in(ReturnRequest, requests)
    stretches = []
    for taken in sorted(records_in(Break, breaks), key=lambda each: each.started_at):
        taken.player = player
        Break.lifting.related.set_cached_value(taken, lifted.get(taken.pk))
        stretches.append(Stretch(taken, _end_of(taken, returns)))
    return _History(stretches, records_in(IdentityMatch, matches), closed_at)


def _end_of(taken: Break, returns: Iterable[ReturnRequest]) -> datetime | None:
    if taken.kind == Kind.TIME_OUT:
        return taken.until
    if taken.kind == Kind.SUSPENSION:
        return taken.lifting.at if hasattr(taken, "lifting") else None
    if taken.kind == Kind.SELF_EXCLUSION:
        ends = (each.effective_at for each in returns if each.asked_at >= taken.term_ends_at)
        return min(filter(None, ends), default=None)
    return None  # a kind that is given no end here has none
