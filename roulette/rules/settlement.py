"""What each bet and each prisoner comes to when a number is drawn."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from roulette.rules.bets import Bet
from roulette.rules.spots import Kind, Spot
from roulette.rules.wheel import NUMBERS

DEEPEST = 2


class ZeroRule(StrEnum):
    NONE = "none"
    LA_PARTAGE = "la_partage"
    EN_PRISON = "en_prison"


class Outcome(StrEnum):
    WON = "won"
    LOST = "lost"
    HALVED = "halved"
    IMPRISONED = "imprisoned"
    FREED = "freed"
    HELD = "held"


@dataclass(frozen=True, slots=True)
class Settled:
    """A bet or a prisoner after a spin. With a `depth` above 0, its stake stays on the table."""

    spot: Spot
    stake: int
    outcome: Outcome
    returned: int = 0
    depth: int = 0


def settle_bet(bet: Bet, number: int, zero_rule: ZeroRule) -> Settled:
    spot, stake = bet.spot, bet.stake
    if number in spot.numbers:
        return Settled(spot, stake, Outcome.WON, _exactly(stake * 36, len(spot.numbers)))
    if number == 0 and spot.kind is Kind.EVEN_MONEY:
        if zero_rule is ZeroRule.LA_PARTAGE:
            return Settled(spot, stake, Outcome.HALVED, _exactly(stake, 2))
        if zero_rule is ZeroRule.EN_PRISON:
            return Settled(spot, stake, Outcome.IMPRISONED, depth=1)
    return Settled(spot, stake, Outcome.LOST)


def settle_prisoner(bet: Bet, depth: int, number: int) -> Settled:
    spot, stake = bet.spot, bet.stake
    if number == 0:
        return Settled(spot, stake, Outcome.HELD, depth=min(depth + 1, DEEPEST))
    if number not in spot.numbers:
        return Settled(spot, stake, Outcome.LOST)
    if depth > 1:
        return Settled(spot, stake, Outcome.HELD, depth=depth - 1)
    return Settled(spot, stake, Outcome.FREED, returned=stake)


def returned(settled: Iterable[Settled]) -> int:
    return sum(each.returned for each in settled)


def returns(bets: Sequence[Bet], zero_rule: ZeroRule) -> list[int]:
    """What the bets return at once on each number, 0 to 36."""
    amounts = [0] * len(NUMBERS)
    for bet in bets:
        # On any other number the bet is simply lost.
        for number in bet.spot.numbers | {0}:
            amounts[number] += settle_bet(bet, number, zero_rule).returned
    return amounts


def can_be_halved(spot: Spot, zero_rule: ZeroRule) -> bool:
    return spot.covers_24 or (spot.kind is Kind.EVEN_MONEY and zero_rule is ZeroRule.LA_PARTAGE)


def _exactly(amount: int, divisor: int) -> int:
    quotient, remainder = divmod(amount, divisor)
    if remainder:
        raise ValueError(f"{amount}/{divisor} is not a whole number of cents")
    return quotient
