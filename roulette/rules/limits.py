"""What a table takes."""

from collections.abc import Sequence
from dataclasses import dataclass

from roulette.rules.bets import Bet, Rule, RuleBroken, total
from roulette.rules.settlement import ZeroRule, can_be_halved
from roulette.rules.spots import SPOTS, Kind, Spot

CONFLICTS = (
    ("red", "black"),
    ("odd", "even"),
    ("low", "high"),
    ("dozen-1", "dozen-2", "dozen-3"),
    ("column-1", "column-2", "column-3"),
)


@dataclass(frozen=True, slots=True, kw_only=True)
class TableRules:
    zero_rule: ZeroRule
    min_stake: int
    max_inside: int
    max_inside_is_per_number: bool
    max_dozen: int
    max_even_money: int
    max_24: int | None
    """None where split dozens and split columns are not offered."""
    max_total: int
    max_spots: int
    allows_conflicts: bool

    @property
    def spots(self) -> list[Spot]:
        return [spot for spot in SPOTS.values() if self.offers(spot)]

    def offers(self, spot: Spot) -> bool:
        return self.max_24 is not None or not spot.covers_24

    def maximum(self, spot: Spot) -> int:
        if spot.inside:
            return self.max_inside * (len(spot.numbers) if self.max_inside_is_per_number else 1)
        if spot.covers_24:
            return self.max_24 or 0
        return self.max_even_money if spot.kind is Kind.EVEN_MONEY else self.max_dozen


def check(bets: Sequence[Bet], rules: TableRules, *, may_be_empty: bool = False) -> None:
    """Raise for the first rule, in `Rule`'s order, that the merged bets break."""
    if not bets and not may_be_empty:
        raise RuleBroken(Rule.NO_BETS)
    for bet in bets:
        if not rules.offers(bet.spot):
            raise RuleBroken(Rule.UNKNOWN_SPOT, bet.spot.id)
    for bet in bets:
        if bet.stake < rules.min_stake:
            raise RuleBroken(Rule.BELOW_MINIMUM, bet.spot.id, limit=rules.min_stake)
    for bet in bets:
        if bet.stake > (maximum := rules.maximum(bet.spot)):
            raise RuleBroken(Rule.ABOVE_SPOT_MAXIMUM, bet.spot.id, limit=maximum)
    if total(bets) > rules.max_total:
        raise RuleBroken(Rule.ABOVE_TABLE_MAXIMUM, limit=rules.max_total)
    if len(bets) > rules.max_spots:
        raise RuleBroken(Rule.TOO_MANY_SPOTS, limit=rules.max_spots)
    if not rules.allows_conflicts:
        covered = {bet.spot.id for bet in bets}
        for conflict in CONFLICTS:
            if covered.issuperset(conflict):
                raise RuleBroken(Rule.CONFLICTING_BETS, *conflict)
    for bet in bets:
        if bet.stake % 2 and can_be_halved(bet.spot, rules.zero_rule):
            raise RuleBroken(Rule.ODD_STAKE, bet.spot.id)
