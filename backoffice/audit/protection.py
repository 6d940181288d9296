"""Every deposit and spin, against the limits and breaks that were in force at its moment.

It adds up the rounds and payments themselves, and trusts no running total that the guard used.
So its sums are a twin of `responsible_gaming.meters`, on purpose, and
`tests/responsible_gaming/test_twins.py` ties the two.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import QuerySet

from backoffice.audit.report import Fault
from backoffice.audit.snapshot import Snapshot
from casino.models import Player
from casino.paging import in_batches
from fairness.models import Round
from responsible_gaming import wording
from responsible_gaming.bars import stretches_of
from responsible_gaming.jurisdictions import LEAST_WAIT
from responsible_gaming.limits import is_looser
from responsible_gaming.models import LimitChange, Standing
from responsible_gaming.models.sessions import MICROSECOND, SESSION_GAP
from responsible_gaming.periods import Period, span_of
from responsible_gaming.usage import in_force_among
from responsible_gaming.wording import MINUTE
from wallet.models import Payment
from wallet.payments import counted_at

Kind, Event = LimitChange.Kind, LimitChange.Event


class Breaches:
    """Of one player, from `since` up to, but without, `before`."""

    def __init__(self, player: Player, *, since: datetime | None = None, before: datetime) -> None:
        self.player, self.since, self.before = player, since, before
        self.changes = list(player.limit_changes.filter(at__lt=before).order_by("at", "id"))
        self.stretches = stretches_of(player)
        standing = Standing.objects.filter(player=player)
        self.first_rules_until = standing.values_list("first_rules_until", flat=True).first()

    def __iter__(self) -> Iterator[Fault]:
        if self.changes or self.stretches:
            for moment, record, problem in (*self._changes(), *self._deposits(), *self._spins()):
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
        payments = self.player.payments.filter(kind=Payment.Kind.DEPOSIT)
        deposits = list(payments.filter(created_at__lt=self.before).order_by("created_at"))
        for payment in deposits:
            moment, name = payment.created_at, f"Deposit {payment.id}"
            credited_at = payment.settled_at if payment.status == Payment.Status.COMPLETED else None
            if problem := self._break_at(moment) or self._break_before_credit(moment, credited_at):
                yield moment, name, problem
            for limit in in_force_among(self.changes, moment):
                if limit.kind != Kind.DEPOSIT:
                    continue
                start = span_of(limit.period, moment).start
                earlier = (each for each in deposits if start <= each.created_at < moment)
                used = sum(each.amount for each in earlier if counted_at(each, moment))
                if used + payment.amount > (limit.in_force or 0):
                    yield moment, name, _passed(limit)

    def _spins(self) -> Iterator[tuple[datetime, str, str]]:
        used: Counter[tuple[str, str, datetime]] = Counter()
        previous: datetime | None = None
        for round in in_batches(self._rounds(), by="played_at"):
            moment, name = round.played_at, f"Round {round.id}"
            spans = {period: span_of(period, moment) for period in Period.values}
            if problem := self._break_at(moment):
                yield moment, name, problem
            pauses = {
                period: span.overlap(previous, moment) // MICROSECOND
                for period, span in spans.items()
                if previous and moment - previous < SESSION_GAP
            }
            for limit in in_force_among(self.changes, moment):
                so_far = used[limit.kind, limit.period, spans[limit.period].start]
                pause = 0 if self._is_under_first_rules(moment) else pauses.get(limit.period, 0)
                if _spin_passes(limit, so_far, round, pause):
                    yield moment, name, _passed(limit)
            for period, span in spans.items():
                used[Kind.WAGER, period, span.start] += round.staked
                used[Kind.LOSS, period, span.start] -= round.net
                used[Kind.TIME, period, span.start] += pauses.get(period, 0)
            previous = moment

    def _rounds(self) -> QuerySet[Round]:
        rounds = self.player.rounds.filter(played_at__lt=self.before)
        if self.since:
            rounds = rounds.filter(played_at__gte=self.since - timedelta(days=32))
        return rounds.only("player", "played_at", "staked", "returned")

    def _is_under_first_rules(self, moment: datetime) -> bool:
        """Version 0.1 did not count a spin's own pause, or a break that ended before a credit."""
        return self.first_rules_until is not None and moment <= self.first_rules_until

    def _break_before_credit(self, asked_at: datetime, credited_at: datetime | None) -> str | None:
        if not credited_at:
            return None
        if (problem := self._break_at(credited_at)) or self._is_under_first_rules(credited_at):
            return problem
        breaks = (each.taken for each in self.stretches)
        taken = next((each for each in breaks if asked_at < each.started_at < credited_at), None)
        return f"It was credited after a break: {taken}." if taken else None

    def _break_at(self, moment: datetime) -> str | None:
        taken = next((each.taken for each in self.stretches if each.covers(moment)), None)
        return f"It was accepted during a break: {taken}." if taken else None


def check_protection(snapshot: Snapshot) -> Iterator[Fault]:
    player = snapshot.player
    breaches = Breaches(player, before=snapshot.at)
    yield from breaches
    recorded = {change.name: (change.amount, change.cap) for change in breaches.changes}
    standing = {limit.name: (limit.amount, limit.cap) for limit in snapshot.limits}
    for name in sorted(recorded.keys() | standing.keys()):
        if recorded.get(name) != standing.get(name):
            yield Fault(f"The {name} of {player.email}", "It is not what its changes say.")


def _spin_passes(limit: LimitChange, used: int, round: Round, pause: int) -> bool:
    most = limit.in_force or 0
    if limit.kind == Kind.TIME:
        return used * MICROSECOND // MINUTE >= most or (used + pause) * MICROSECOND // MINUTE > most
    return limit.kind != Kind.DEPOSIT and round.staked > max(0, most - used)


def _passed(limit: LimitChange) -> str:
    return f"It passed the {limit.name} of {wording.quantity(limit.kind, limit.in_force)}."
