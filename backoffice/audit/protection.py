"""Every deposit and spin, against the limits and breaks that were in force at its moment.

It adds up the rounds and payments themselves, and trusts no running total that the guard used.
So its sums are a twin of `responsible_gaming.meters`, on purpose, as its check of a credit is of
`Protection.check_credit`. `tests/responsible_gaming/test_twins.py` ties them.
"""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
from heapq import heappop, heappush
from itertools import chain, groupby
from operator import attrgetter, itemgetter
from typing import Any
from uuid import UUID

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.timezone import get_default_timezone

from backoffice.audit.records import NO_RECORDS, Play, Records, Window, plays_in, records_of
from backoffice.audit.report import Fault
from backoffice.audit.snapshot import Snapshot
from backoffice.one_moment import one_moment
from casino.models import Player
from casino.money import Cents
from fairness.models import Round, Slip
from responsible_gaming import wording
from responsible_gaming.bars import Stretch
from responsible_gaming.jurisdictions import LEAST_WAIT
from responsible_gaming.limits import is_looser
from responsible_gaming.models import Break, LimitChange, SiteCap
from responsible_gaming.models.sessions import SESSION_GAP
from responsible_gaming.periods import Period, Span, day_of, span_of
from responsible_gaming.site_caps import CapHistory, with_site_caps
from responsible_gaming.usage import in_force_among
from responsible_gaming.wording import MINUTE
from wallet.models import Payment

Kind, Event = LimitChange.Kind, LimitChange.Event

_NO_TIME, _TIME, _LOSS = timedelta(), Kind.TIME.value, Kind.LOSS.value


class Breaches:
    """Of one player, from `since` up to, but without, `before`."""

    def __init__(
        self,
        player: Player,
        *,
        since: datetime | None = None,
        before: datetime,
        records: Records | None = None,
        plays: Iterable[Play] | None = None,
    ) -> None:
        """`records` and `plays` are read here, unless the caller has read them for many at once."""
        self.player, self.since, self.before = player, since, before
        window = Window(since, before)
        if records is None:
            alone = Player.objects.filter(pk=player.pk)
            records = records_of(alone, window).get(player.pk, NO_RECORDS)
        self.changes, self.stretches, self.deposits, self.first_rules_until, self.caps = records
        self._bear_on_play, self._plays = records.bear_on_play, plays

    def __iter__(self) -> Iterator[Fault]:
        spins = self._spins() if self._bear_on_play else ()
        for moment, record, problem in chain(self._changes(), self._deposits(), spins):
            if self.since is None or moment >= self.since:
                yield Fault(f"{record} of {self.player.email}", problem)

    def _changes(self) -> Iterator[tuple[datetime, str, str]]:
        last: dict[str, LimitChange] = {}
        asked: dict[str, LimitChange] = {}
        for change in self.changes:
            before, request = last.get(change.name), asked.get(change.name)
            has_waited = (
                request and request.wanted == change.amount and change.at - request.at >= LEAST_WAIT
            )
            if before and is_looser(change.amount, than=before.amount) and not has_waited:
                yield change.at, f"Limit change {change.pk}", "It was loosened without the wait."
            last[change.name] = change
            if change.event == Event.REQUESTED:
                asked[change.name] = change
            elif change.event != Event.CAPPED:
                asked.pop(change.name, None)

    def _deposits(self) -> Iterator[tuple[datetime, str, str]]:
        rules = _Rules(self.changes, self.stretches, self.caps)
        used: Counter[tuple[str, datetime]] = Counter()
        ending: list[tuple[datetime, Cents, list[tuple[str, datetime]]]] = []
        for payment in self.deposits:
            moment, is_credited = payment.created_at, payment.status == Payment.Status.COMPLETED
            rules.go_to(moment)
            while ending and ending[0][0] <= moment:
                _, amount, periods = heappop(ending)
                used.subtract(dict.fromkeys(periods, amount))
            credited_at = payment.settled_at if is_credited else None
            if problem := rules.break_at(moment) or self._break_before_credit(moment, credited_at):
                yield moment, f"Deposit {payment.id}", problem
            for limit, most in rules.on_deposits:
                if used[limit.period, rules.spans[limit.period].start] + payment.amount > most:
                    yield moment, f"Deposit {payment.id}", _passed(limit)
            periods = [(period, span.start) for period, span in rules.spans.items()]
            for period in periods:
                used[period] += payment.amount
            ends = [each for each in (payment.settled_at, payment.lapses_at) if each]
            if ends and not is_credited:
                heappush(ending, (min(ends), payment.amount, periods))

    def _spins(self) -> Iterator[tuple[datetime, str, str]]:
        """A period's use is the totals so far, less what they were as it began."""
        rules, plays = _Rules(self.changes, self.stretches, self.caps), self._plays
        if plays is None:
            plays = plays_in(self.player.rounds.all(), Window(self.since, self.before))
        wagered, lost, played = 0, 0, _NO_TIME
        opening: dict[str, tuple[datetime, Cents, Cents, timedelta]] = {}
        previous: datetime | None = None
        for _, moment, staked, returned, id in plays:
            pause = moment - previous if previous else _NO_TIME
            if pause >= SESSION_GAP:
                pause = _NO_TIME
            if rules.go_to(moment):
                for period, (start, _end) in rules.spans.items():
                    if period not in opening or opening[period][0] != start:
                        earlier = max(_NO_TIME, pause - (moment - start))
                        opening[period] = start, wagered, lost, played + earlier
            if rules.breaks and (problem := rules.break_at(moment)):
                yield moment, f"Round {UUID(id)}", problem
            for limit, most in rules.on_play:
                _, was_wagered, was_lost, was_played = opening[limit.period]
                if limit.kind == _TIME:
                    needed = max(_NO_TIME, played - was_played) // MINUTE + 1
                    if not self._is_under_first_rules(moment):
                        needed = max(needed, (played + pause - was_played) // MINUTE)
                elif staked:
                    used = lost - was_lost if limit.kind == _LOSS else wagered - was_wagered
                    needed = used + staked
                else:
                    continue
                if needed > most and not rules.allowed_its_slip(id, limit, needed):
                    yield moment, f"Round {UUID(id)}", _passed(limit)
            wagered, lost, played = wagered + staked, lost + staked - returned, played + pause
            previous = moment

    def _is_under_first_rules(self, moment: datetime) -> bool:
        """Version 0.1 did not count a spin's own pause, or a break that ended before a credit."""
        return self.first_rules_until is not None and moment <= self.first_rules_until

    def _break_before_credit(self, asked_at: datetime, credited_at: datetime | None) -> str | None:
        if not credited_at or credited_at == asked_at:
            return None
        problem = _break_among(self.stretches, credited_at)
        if problem or self._is_under_first_rules(credited_at):
            return problem
        breaks = (each.taken for each in self.stretches)
        taken = next((each for each in breaks if asked_at < each.started_at < credited_at), None)
        return f"It was credited after a break: {taken}." if taken else None


class _Rules:
    """The periods, limits and breaks of a moment that only moves forward."""

    def __init__(
        self, changes: list[LimitChange], stretches: list[Stretch], caps: CapHistory
    ) -> None:
        self._caps, self._cap_changes = caps, deque(caps.changes())
        self._changes, self._stretches = deque(changes), deque(stretches)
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
        return _break_among(self.breaks, moment)


def breaches_between(
    since: datetime, before: datetime, among: QuerySet[Player] | None = None
) -> list[Fault]:
    """Those of everyone who was active then, in a number of queries that does not grow."""

    def has(records: QuerySet[Any]) -> Exists:
        return Exists(records.filter(player=OuterRef("pk")))

    window, changes = Window(since, before), LimitChange.objects.all()
    active = (Player.objects.all() if among is None else among).filter(
        has(Round.objects.filter(played_at__gte=since, played_at__lt=before))
        | has(Payment.objects.filter(created_at__gte=since, created_at__lt=before))
        | has(changes.filter(at__gte=since, at__lt=before))
    )
    protected = active.filter(has(changes) | has(Break.objects.all()))
    in_play = active.filter(has(changes.exclude(kind=Kind.DEPOSIT)) | has(Break.objects.all()))
    if capped := set(SiteCap.objects.values_list("kind", flat=True)):
        protected, in_play = active, active if capped - {Kind.DEPOSIT} else in_play
    faults: list[Fault] = []
    with one_moment():
        records = records_of(protected, window)
        players = list(protected.order_by("pk").only("email"))
        plays = groupby(plays_in(Round.objects.filter(player__in=in_play), window), itemgetter(0))
        turn, rounds = next(plays, (None, iter(())))
        for player in players:
            own, known = rounds if turn == player.pk else (), records.get(player.pk, NO_RECORDS)
            faults += Breaches(player, since=since, before=before, records=known, plays=own)
            if turn == player.pk:
                turn, rounds = next(plays, (None, iter(())))
    return faults


def check_protection(snapshot: Snapshot) -> Iterator[Fault]:
    player, records = snapshot.player, snapshot.protection
    breaches = Breaches(player, before=snapshot.at, records=records, plays=_plays_of(snapshot))
    yield from breaches
    recorded = {change.name: (change.amount, change.cap) for change in breaches.changes}
    standing = {limit.name: (limit.amount, limit.cap) for limit in snapshot.limits}
    for name in sorted(recorded.keys() | standing.keys()):
        if recorded.get(name) != standing.get(name):
            yield Fault(f"The {name} of {player.email}", "It is not what its changes say.")


def _plays_of(snapshot: Snapshot) -> Iterator[Play]:
    if not snapshot.short_history:
        rounds = snapshot.player.rounds.filter(receipt__number__lte=snapshot.receipt_count)
        yield from plays_in(rounds, Window(None, None))
        return
    read = filter(None, (getattr(each, "round", None) for each in snapshot.short_history[1]))
    for each in sorted(read, key=attrgetter("played_at")):
        yield each.player_id, each.played_at, each.staked, each.returned, each.id.hex


@lru_cache(maxsize=1000)
def _spans_of(day: date, zone: tzinfo) -> dict[str, Span]:
    start = datetime.combine(day, time(12), zone)
    return {period: span_of(period, start) for period in Period.values}


def _break_among(stretches: list[Stretch], moment: datetime) -> str | None:
    taken = next((each.taken for each in stretches if each.covers(moment)), None)
    return f"It was accepted during a break: {taken}." if taken else None


def _passed(limit: LimitChange) -> str:
    most, cap = wording.quantity(limit.kind, limit.in_force), limit.site_cap
    whose = f", the cap for {cap.whom}" if cap and limit.set_by == cap.group else ""
    return f"It passed the {limit.name} of {most}{whose}."


def check_site_caps() -> Iterator[Fault]:
    last: dict[str, int | None] = {}
    for cap in SiteCap.objects.order_by("pk"):
        if is_looser(cap.amount, than=last.get(cap.name)) and cap.approved_by_id is None:
            yield Fault(f"{cap.name} (change {cap.pk})", "No second person approved loosening it.")
        last[cap.name] = cap.amount
