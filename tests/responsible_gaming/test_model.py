"""The real services against a plain model of the rules, over deposits, spins, breaks and time."""

from datetime import UTC, datetime, timedelta
from itertools import pairwise
from zoneinfo import ZoneInfo

import pytest
from hypothesis import settings as hypothesis
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from backoffice.audit.protection import Breaches
from casino.refusals import Refusal
from responsible_gaming import reality_checks, returns
from responsible_gaming.usage import limits_of
from tests.support import protection
from tests.support.players import deposit, make_player, make_staff, spin, withdraw

ZONE = ZoneInfo("America/New_York")
MINUTE, HOUR, DAY = timedelta(minutes=1), timedelta(hours=1), timedelta(days=1)
START = datetime(2027, 10, 30, 23, 40, tzinfo=ZONE).astimezone(UTC)  # a week before a clock change

KINDS = st.sampled_from(["deposit", "loss", "wager", "time"])
PERIODS = st.sampled_from(["day", "week", "month"])
DOLLARS = st.integers(1, 6).map(lambda n: n * 1000)


def period_began(period, now):
    day = now.astimezone(ZONE).date()
    back = {"day": 0, "week": day.weekday(), "month": day.day - 1}[period]
    return datetime.combine(day - back * DAY, datetime.min.time(), ZONE).astimezone(UTC)


class Model:
    """Lists of what happened, and the rules read straight off them."""

    def __init__(self):
        self.balance = 0
        self.deposits, self.rounds = [], []
        self.limits, self.pending = {}, {}
        self.timed_out_until = self.excluded_since = self.returns_at = None
        self.check_from = None

    def used(self, kind, period, now):
        start = period_began(period, now)
        if kind == "deposit":
            return sum(amount for at, amount in self.deposits if at >= start)
        if kind == "time":
            times = [at for at, _, _ in self.rounds]
            gaps = [(a, b) for a, b in pairwise(times) if b - a < 15 * MINUTE]
            return sum((b - max(a, start) for a, b in gaps if b > start), timedelta()) // MINUTE
        rounds = [each for each in self.rounds if each[0] >= start]
        return sum(staked - returned * (kind == "loss") for _, staked, returned in rounds)

    def on_break(self, now):
        if self.excluded_since and not (self.returns_at and now >= self.returns_at):
            return "self_excluded"
        return "timed_out" if self.timed_out_until and now < self.timed_out_until else None

    def passes(self, kind, amount, now):
        for (limited, period), most in self.limits.items():
            if limited == kind and self.used(kind, period, now) + amount > most:
                return f"{kind}_limit"
        return None

    def passes_time_by_its_pause(self, now):
        self.rounds.append((now, 0, 0))
        passed = self.passes("time", 0, now)
        self.rounds.pop()
        return passed

    def check_is_due(self, now):
        if not self.rounds:
            return False
        due_at = self.check_from + 5 * MINUTE
        return due_at <= now and due_at < self.rounds[-1][0] + 15 * MINUTE


class Protection(RuleBasedStateMachine):
    def __init__(self, clock, staff, seen):
        super().__init__()
        self.clock, self.staff, self.seen, self.model = clock, staff, seen, Model()
        clock.set(START)
        self.player = make_player()
        reality_checks.set_interval(player=self.player, minutes=5)
        self.deposit(50_000)

    def attempt(self, expected, action, *arguments, **options):
        try:
            result, code = action(*arguments, **options), None
        except Refusal as refusal:
            result, code = None, refusal.code
        assert code == expected
        self.seen.add(code)
        return result

    @initialize(period=PERIODS, sizes=st.permutations([1, 2, 6, 6]))
    def start_with_limits_near_enough_to_meet(self, period, sizes):
        for kind, size in zip(("deposit", "loss", "wager", "time"), sizes, strict=True):
            self.set_limit(kind, period, size)
        for _ in range(3):
            self.spin(1, 2)

    def tick(self):
        """So that no two things happen in one instant."""
        self.clock.wait(seconds=7)
        return self.clock.now

    @rule(
        length=st.sampled_from(
            [3 * MINUTE, 10 * MINUTE, 20 * MINUTE, 25 * HOUR, 6 * DAY, 190 * DAY]
        )
    )
    def wait(self, length):
        self.clock.set(self.clock.now + length)

    @rule(amount=DOLLARS)
    def deposit(self, amount):
        model, now = self.model, self.tick()
        expected = model.on_break(now) or model.passes("deposit", amount, now)
        if self.attempt(expected, deposit, self.player, amount):
            model.deposits.append((now, amount))
            model.balance += amount

    @rule(amount=DOLLARS)
    def withdraw(self, amount):
        self.tick()
        expected = "insufficient_funds" if amount > self.model.balance else None
        if self.attempt(expected, withdraw, self.player, amount):
            self.model.balance -= amount

    @rule(chips=st.integers(1, 2), after=st.sampled_from([0, 2, 6]))
    def spin(self, chips, after):
        """A bet on every number returns the same whatever comes, so that a run can be replayed."""
        self.clock.wait(minutes=after)
        model, now, stake = self.model, self.tick(), 3700 * chips
        expected = (
            model.on_break(now)
            or model.passes("loss", stake, now)
            or model.passes("wager", stake, now)
            or model.passes("time", 1, now)
            or model.passes_time_by_its_pause(now)
            or ("reality_check_due" if model.check_is_due(now) else None)
            or ("insufficient_funds" if stake > model.balance else None)
        )
        if self.attempt(expected, spin, self.player, dict.fromkeys(range(37), 100 * chips)):
            if not model.rounds or now - model.rounds[-1][0] >= 15 * MINUTE:
                model.check_from = now
            model.rounds.append((now, stake, 3600 * chips))
            model.balance -= 100 * chips

    @rule()
    def answer_check(self):
        now = self.tick()
        expected = None if self.model.check_is_due(now) else "not_due"
        if self.attempt(expected, reality_checks.acknowledge, player=self.player):
            self.model.check_from = now

    @rule(kind=KINDS, period=PERIODS, size=st.none() | st.integers(0, 6))
    def set_limit(self, kind, period, size):
        model, now, key = self.model, self.tick(), (kind, period)
        amount = size and size * (2 if kind == "time" else 3750)
        loosens = key in model.limits and (amount is None or amount > model.limits[key])
        expected = model.on_break(now) if loosens else None
        if not self.attempt(expected, protection.set_limit, self.player, kind, period, amount):
            return
        model.pending.pop(key, None)
        if loosens:
            model.pending[key] = (amount, now)
        elif amount is not None:
            model.limits[key] = amount

    @rule(choice=st.integers(0, 11), after=st.sampled_from([0, 25, 200]))
    def raise_limit(self, choice, after):
        if not (keys := sorted(self.model.limits)):
            return
        key = keys[choice % len(keys)]
        if key not in self.model.pending:
            self.set_limit(*key, 7)
        self.clock.wait(hours=after)
        model, now = self.model, self.tick()
        amount, asked = model.pending.get(key, (None, None))
        expected = (
            model.on_break(now)
            or ("nothing_pending" if not asked or now >= asked + 8 * DAY else None)
            or ("cooling_off" if now < asked + DAY else None)
        )
        if self.attempt(expected, protection.confirm, self.player, *key):
            del model.pending[key], model.limits[key]
            if amount is not None:
                model.limits[key] = amount

    @rule(hours=st.sampled_from([0, 0, 0, 0, 24, 100, None]))
    def take_break(self, hours):
        model, now = self.model, self.tick()
        if hours is None:
            protection.exclude(self.player, months=6)
            model.excluded_since, model.returns_at, model.pending = now, None, {}
        elif self.attempt(None if hours else "invalid", protection.time_out, self.player, hours):
            model.timed_out_until = max(now + hours * HOUR, model.timed_out_until or now)

    @rule()
    def come_back(self):
        model, now = self.model, self.tick()
        if model.on_break(now) != "self_excluded" or model.returns_at:
            return
        waited = now - model.excluded_since
        if 181 * DAY < waited < 185 * DAY:  # six months are 181 to 184 days
            return
        expected = None if waited >= 185 * DAY else "not_possible"
        if request := self.attempt(expected, returns.ask_to_return, player=self.player):
            returns.decide_return(actor=self.staff, request=request, approve=True, reason="Fine")
            model.returns_at = now + DAY

    @invariant()
    def the_meters_agree(self):
        now = self.clock.now
        assert {
            (use.limit.kind, use.limit.period): (use.limit.amount, use.used)
            for use in limits_of(self.player, now)
        } == {key: (most, self.model.used(*key, now)) for key, most in self.model.limits.items()}

    def teardown(self):
        assert list(Breaches(self.player, before=self.tick())) == []


@pytest.mark.django_db
@pytest.mark.once
@pytest.mark.slow
def test_the_services_follow_the_model(clock, settings):
    settings.TIME_ZONE = ZONE.key
    staff, seen = make_staff(), set()

    run_state_machine_as_test(
        lambda: Protection(clock, staff, seen),
        settings=hypothesis(max_examples=40, stateful_step_count=50),
    )

    limits = {f"{kind}_limit" for kind in ("deposit", "loss", "wager", "time")}
    assert seen >= {*limits, "timed_out", "self_excluded", "cooling_off", "reality_check_due"}
