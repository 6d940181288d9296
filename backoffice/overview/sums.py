"""What the ledger and the rounds of some time come to. The sums of two times can be added."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from math import sqrt
from typing import Any, NamedTuple

from backoffice.reconciliation import Flows, movements
from casino.money import Cents
from fairness.models import Round
from roulette.rules.settlement import ZeroRule
from roulette.rules.spread import mean_and_variance
from wallet.models import Transfer

Kind = Transfer.Kind

BAND = 1.96
"""Standard deviations on each side of the expected return: 95 of 100 fair wheels stay within."""


class TableSums(NamedTuple):
    rounds: int = 0
    staked: Cents = 0
    returned: Cents = 0
    expected: float = 0
    variance: float = 0

    def plus(self, other: Iterable[Any]) -> "TableSums":
        return TableSums(*(mine + theirs for mine, theirs in zip(self, other, strict=True)))

    @property
    def band(self) -> tuple[float, float]:
        """The least and the most that chance alone is likely to have returned."""
        reach = BAND * sqrt(self.variance)
        return max(0, self.expected - reach), self.expected + reach

    @property
    def is_within_band(self) -> bool:
        least, most = self.band
        return round(least) <= self.returned <= round(most)


@dataclass
class Sums(Flows):
    changes: Counter[str] = field(default_factory=Counter)
    """What each kind of transfer did to the balances, as in the reconciliation."""
    onto_tables: Cents = 0
    """By how much the money on tables has grown: stakes that wait in prison."""
    tables: dict[str, TableSums] = field(default_factory=dict)
    active_players: int = 0
    """Of one day. A player may be active on several, so `add` leaves it alone."""

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Sums":
        tables = {slug: TableSums(*sums) for slug, sums in stored["tables"].items()}
        return cls(**{**stored, "changes": Counter(stored["changes"]), "tables": tables})

    def add(self, other: "Sums") -> None:
        self.changes.update(other.changes)
        self.onto_tables += other.onto_tables
        for slug, sums in other.tables.items():
            self.tables[slug] = self.tables.get(slug, TableSums()).plus(sums)

    @property
    def refunds(self) -> Cents:
        return self.changes[Kind.REFUND]

    @property
    def voids(self) -> Cents:
        return self.changes[Kind.VOID]

    @property
    def adjustments(self) -> Cents:
        return self.changes[Kind.ADJUSTMENT]

    @property
    def revenue(self) -> Cents:
        """Gross gaming revenue: what play has moved to the house. A prisoner is not yet won."""
        return self.stakes - self.returns - self.refunds - self.voids - self.onto_tables


def sums_between(since: datetime, before: datetime) -> Sums:
    """It reads every transfer and round of that time."""
    transfers = Transfer.objects.filter(created_at__gte=since, created_at__lt=before)
    by_player, on_tables, changes = movements(transfers)
    return Sums(changes, on_tables.total(), _tables_between(since, before), len(by_player))


def _tables_between(since: datetime, before: datetime) -> dict[str, TableSums]:
    rounds = Round.objects.filter(played_at__gte=since, played_at__lt=before).values_list(
        "table", "zero_rule", "spin", "bets", "staked", "returned"
    )
    tables = defaultdict[str, TableSums](TableSums)
    shared = defaultdict[tuple[str, str, object], list[tuple[str, Cents]]](list)
    spread = lru_cache(maxsize=4096)(mean_and_variance)  # players repeat their bets
    for slug, rule, spin, bets, staked, returned in rounds.iterator():
        stakes = tuple((bet["spot"], bet["stake"]) for bet in bets)
        if spin:  # one number settles everyone's bets, so they are one risk
            shared[slug, rule, spin] += stakes
        chance = (0, 0) if spin else spread(stakes, ZeroRule(rule))
        tables[slug] = tables[slug].plus((1, staked, returned, *chance))
    for (slug, rule, _), everyones in shared.items():
        tables[slug] = tables[slug].plus((0, 0, 0, *mean_and_variance(everyones, ZeroRule(rule))))
    return dict(tables)
