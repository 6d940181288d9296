"""What a spin returns on average, and how far chance moves that."""

from collections.abc import Iterable
from functools import cache

from roulette.rules.edge import return_to_player
from roulette.rules.settlement import ZeroRule
from roulette.rules.spots import SPOTS
from roulette.rules.wheel import NUMBERS


def mean_and_variance(stakes: Iterable[tuple[str, int]], rule: ZeroRule) -> tuple[float, float]:
    """Of the return of all the stakes, by spot id, that one number settles.

    They are taken together, since one bet may hedge or double another. A stake that goes to prison
    counts at its average worth, which leaves out under 1% of an even-money bet's variance.
    """
    returns = [0.0] * len(NUMBERS)
    for spot, stake in stakes:
        for number, share in _shares(spot, rule):
            returns[number] += stake * share
    mean = sum(returns) / len(returns)
    return mean, sum((each - mean) ** 2 for each in returns) / len(returns)


@cache
def _shares(spot_id: str, rule: ZeroRule) -> list[tuple[int, float]]:
    """What a stake of 1 returns, on each number that returns anything."""
    spot = SPOTS[spot_id]
    wins = [(number, 36 / len(spot.numbers)) for number in spot.numbers]
    on_zero = return_to_player(spot, rule) * len(NUMBERS) - 36
    return [*wins, (0, float(on_zero))] if on_zero else wins
