"""The house edge, worked out from the settlement code in exact fractions."""

from fractions import Fraction
from functools import cache

from roulette.rules.bets import Bet
from roulette.rules.settlement import DEEPEST, Settled, ZeroRule, settle_bet, settle_prisoner
from roulette.rules.spots import Spot
from roulette.rules.wheel import NUMBERS

_STAKE = 2  # the least that every rule settles in whole cents


@cache
def return_to_player(spot: Spot, zero_rule: ZeroRule) -> Fraction:
    """The share of a stake that comes back on average, a stay in prison included."""
    bet = Bet(spot, _STAKE)
    at_once, imprisoned = _expectation([settle_bet(bet, n, zero_rule) for n in NUMBERS])
    if not any(imprisoned):
        return at_once
    worth = _worth_in_prison(bet)
    return at_once + sum(chance * value for chance, value in zip(imprisoned, worth, strict=True))


def house_edge(spot: Spot, zero_rule: ZeroRule) -> Fraction:
    return 1 - return_to_player(spot, zero_rule)


def _expectation(results: list[Settled]) -> tuple[Fraction, list[Fraction]]:
    """The share returned at once, and the chance of ending at each depth from 1."""
    at_once = Fraction(sum(result.returned for result in results), _STAKE * len(results))
    return at_once, [
        Fraction(sum(result.depth == depth for result in results), len(results))
        for depth in range(1, DEEPEST + 1)
    ]


def _worth_in_prison(bet: Bet) -> tuple[Fraction, Fraction]:
    """Solve the prison's Markov chain, worth = at once + moves × worth, by Cramer's rule."""
    (r1, (p11, p12)), (r2, (p21, p22)) = (
        _expectation([settle_prisoner(bet, depth, n) for n in NUMBERS])
        for depth in range(1, DEEPEST + 1)
    )
    determinant = (1 - p11) * (1 - p22) - p12 * p21
    return (r1 * (1 - p22) + p12 * r2) / determinant, (r2 * (1 - p11) + p21 * r1) / determinant
