"""Every deposit and spin, against the limits and breaks that were in force at its moment.

It adds up the rounds and payments themselves, and trusts no running total that the guard used.
So its sums are a twin of `responsible_gaming.meters`, on purpose, as its check of a credit is of
`Protection.check_credit`. `tests/responsible_gaming/test_twins.py` ties them.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from heapq import heappop, heappush
from itertools import chain
from uuid import UUID

from backoffice.audit.records import NO_RECORDS, Play, Records, Window, plays_in, records_of
from backoffice.audit.report import Fault
from backoffice.audit.rules import Rules, break_among
from backoffice.audit.snapshot import Snapshot
from casino.models import Player
from casino.money import Cents
from responsible_gaming import wording
from responsible_gaming.jurisdictions import LEAST_WAIT
from responsible_gaming.limits import is_looser
from responsible_gaming.models import LimitChange, SiteCap
from responsible_gaming.models.sessions import SESSION_GAP
from responsible_gaming.wording import MINUTE
from wallet.models import Payment

Kind, Event = LimitChange.Kind, LimitChange.Event

_Breach = tuple[datetime, str, str]
"""When, in which record, and what."""

_NO_TIME, _TIME, _LOSS = timedelta(), Kind.TIME.value, Kind.LOSS.value


class Breaches:
    """Of one player, from `since` up to, but without, `before`."""

    def __init__(self, player: Player, *, since: datetime | None = None, before: datetime) -> None:
        self.player, self.since, self.before = player, since, before
        self._records = _own_records(player, Window(since, before))
        self.changes, self.stretches = self._records.changes, self._records.stretches

    def __iter__(self) -> Iterator[Fault]:
        plays = plays_in(self.player.rounds.all(), Window(self.since, self.before))
        return breaches_in(self._records, plays, since=self.since, whose=self.player.email)


def _own_records(player: Player, window: Window) -> Records:
    return records_of(Player.objects.filter(pk=player.pk), window).get(player.pk, NO_RECORDS)


def breaches_in(
    records: Records, plays: Iterable[Play], *, since: datetime | None, whose: str
) -> Iterator[Fault]:
    spins = _spins(records, plays) if records.bear_on_play else ()
    for moment, record, problem in chain(_changes(records), _deposits(records), spins):
        if since is None or moment >= since:
            yield Fault(f"{record} of {whose}", problem)


def _changes(records: Records) -> Iterator[_Breach]:
    last: dict[str, LimitChange] = {}
    asked: dict[str, LimitChange] = {}
    for change in records.changes:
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


def _deposits(records: Records) -> Iterator[_Breach]:
    rules = Rules(records)
    used: Counter[tuple[str, datetime]] = Counter()
    ending: list[tuple[datetime, Cents, list[tuple[str, datetime]]]] = []
    for payment in records.deposits:
        moment, is_credited = payment.created_at, payment.status == Payment.Status.COMPLETED
        rules.go_to(moment)
        while ending and ending[0][0] <= moment:
            _, amount, periods = heappop(ending)
            used.subtract(dict.fromkeys(periods, amount))
        credited_at = payment.settled_at if is_credited else None
        if problem := rules.break_at(moment) or _break_before_credit(records, moment, credited_at):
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


def _spins(records: Records, plays: Iterable[Play]) -> Iterator[_Breach]:
    """A period's use is the totals so far, less what they were as it began."""
    rules = Rules(records)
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
                if not _is_under_first_rules(records, moment):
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


def _is_under_first_rules(records: Records, moment: datetime) -> bool:
    """Version 0.1 did not count a spin's own pause, or a break that ended before a credit."""
    return records.first_rules_until is not None and moment <= records.first_rules_until


def _break_before_credit(
    records: Records, asked_at: datetime, credited_at: datetime | None
) -> str | None:
    if not credited_at or credited_at == asked_at:
        return None
    problem = break_among(records.stretches, credited_at)
    if problem or _is_under_first_rules(records, credited_at):
        return problem
    breaks = (each.taken for each in records.stretches)
    taken = next((each for each in breaks if asked_at < each.started_at < credited_at), None)
    return f"It was credited after a break: {taken}." if taken else None


def check_protection(snapshot: Snapshot) -> Iterator[Fault]:
    player = snapshot.player
    records = snapshot.protection or _own_records(player, Window(None, snapshot.at))
    yield from breaches_in(records, snapshot.plays(), since=None, whose=player.email)
    recorded = {change.name: (change.amount, change.cap) for change in records.changes}
    standing = {limit.name: (limit.amount, limit.cap) for limit in snapshot.limits}
    for name in sorted(recorded.keys() | standing.keys()):
        if recorded.get(name) != standing.get(name):
            yield Fault(f"The {name} of {player.email}", "It is not what its changes say.")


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
