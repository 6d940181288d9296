"""What was in force at each moment of a player's history."""

from collections import deque
from datetime import date, datetime, time, tzinfo
from functools import lru_cache
from uuid import UUID

from django.utils.timezone import get_default_timezone

from backoffice.audit.records import Records
from fairness.models import Slip
from responsible_gaming.bars import Stretch
from responsible_gaming.models import LimitChange
from responsible_gaming.periods import Period, Span, day_of, span_of
from responsible_gaming.site_caps import with_site_caps
from responsible_gaming.usage import in_force_among

Kind = LimitChange.Kind


class Rules:
    """The periods, limits and breaks of a moment that only moves forward."""

    def __init__(self, records: Records) -> None:
        self._caps, self._cap_changes = records.site_caps, deque(records.site_caps.changes())
        self._changes, self._stretches = deque(records.changes), deque(records.stretches)
        self._limits: list[LimitChange] = []
        self._good_until: datetime | None = None
        self.spans: dict[str, Span] = {}
        self.breaks: list[Stretch] = []
        self.on_deposits: list[tuple[LimitChange, int]] = []
        self.on_play: list[tuple[LimitChange, int]] = []

    def go_to(self, moment: datetime) -> bool:
        """Says whether anything may have changed."""
        if self._good_until and moment < self._good_until:
            return False
        self.spans = _spans_of(day_of(moment), get_default_timezone())
        while self._cap_changes and self._cap_changes[0] <= moment:
            self._cap_changes.popleft()
        if self._caps.caps or (self._changes and self._changes[0].at <= moment):
            while self._changes and self._changes[0].at <= moment:
                self._limits.append(self._changes.popleft())
            self._limits = in_force_among(self._limits, moment)
            capped = with_site_caps(self._limits, self._caps.binding_at(moment), LimitChange)
            limits = [(limit, limit.in_force or 0) for limit in capped]
            self.on_deposits = [each for each in limits if each[0].kind == Kind.DEPOSIT]
            self.on_play = [each for each in limits if each[0].kind != Kind.DEPOSIT]
        while self._stretches and self._stretches[0].taken.started_at <= moment:
            self.breaks.append(self._stretches.popleft())
        self.breaks = [each for each in self.breaks if each.covers(moment)]
        self._good_until = self.spans[Period.DAY].end
        if self._changes:
            self._good_until = min(self._good_until, self._changes[0].at)
        if self._stretches:
            self._good_until = min(self._good_until, self._stretches[0].taken.started_at)
        if self._cap_changes:
            self._good_until = min(self._good_until, self._cap_changes[0])
        return True

    def allowed_its_slip(self, round_id: str, limit: LimitChange, needed: int) -> bool:
        """Whether the round is a shared one that fits the caps for everyone of its slip's time."""
        slips = Slip.objects.filter(receipt__round=UUID(round_id))
        if not (limit.site_cap and (slip := slips.first())):
            return False
        then = with_site_caps(self._limits, self._caps.binding_at(slip.placed_at), LimitChange)
        return all(needed <= (each.in_force or 0) for each in then if each.name == limit.name)

    def break_at(self, moment: datetime) -> str | None:
        return break_among(self.breaks, moment)


@lru_cache(maxsize=1000)
def _spans_of(day: date, zone: tzinfo) -> dict[str, Span]:
    start = datetime.combine(day, time(12), zone)
    return {period: span_of(period, start) for period in Period.values}


def break_among(stretches: list[Stretch], moment: datetime) -> str | None:
    taken = next((each.taken for each in stretches if each.covers(moment)), None)
    return f"It was accepted during a break: {taken}." if taken else None
