"""Three classic tests of a run of numbers, each against the hypothesis of a fair wheel."""

import math
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, islice
from operator import mul
from statistics import NormalDist

from fairness.draw import POCKETS

CONFIDENCE = 0.99
FEWEST_DRAWS = 1000
"""Below this the tests' approximations stop holding."""

_MEDIAN = POCKETS // 2


@dataclass(frozen=True, slots=True)
class Finding:
    test: str
    statistic: float
    p_value: float
    """How often a fair wheel gives a statistic at least this extreme."""

    @property
    def passes(self) -> bool:
        return self.p_value >= 1 - CONFIDENCE


def examine(numbers: bytes) -> list[Finding]:
    return [chi_square(numbers), runs(numbers), serial_correlation(numbers)]


def chi_square(numbers: bytes) -> Finding:
    """Does each pocket come up as often as the others?"""
    counts, expected = Counter(numbers), len(numbers) / POCKETS
    statistic = sum((counts[pocket] - expected) ** 2 / expected for pocket in range(POCKETS))
    return Finding("Chi-square", statistic, chi_square_tail(statistic))


def chi_square_tail(statistic: float) -> float:
    """With an even number of degrees of freedom, here 36, the tail is a finite Poisson sum."""
    half = statistic / 2
    return math.exp(-half) * sum(half**k / math.factorial(k) for k in range((POCKETS - 1) // 2))


def runs(numbers: bytes) -> Finding:
    """Wald and Wolfowitz: do numbers above and below the median cluster, or alternate?"""
    sides = bytes(number > _MEDIAN for number in numbers if number != _MEDIAN)
    total, above = len(sides), sum(sides)
    if above in (0, total):
        return _normal("Runs (z)", -math.inf)
    expected = 2 * above * (total - above) / total + 1
    variance = (expected - 1) * (expected - 2) / (total - 1)
    found = sum(1 for _ in groupby(sides))
    return _normal("Runs (z)", (found - expected) / math.sqrt(variance))


def serial_correlation(numbers: bytes) -> Finding:
    """Knuth's coefficient: does a number say anything about the next?"""
    count, total = len(numbers), sum(numbers)
    products = sum(map(mul, numbers, islice(numbers, 1, None))) + numbers[-1] * numbers[0]
    spread = count * sum(map(mul, numbers, numbers)) - total**2
    coefficient = (count * products - total**2) / spread if spread else 1.0
    z = (coefficient + 1 / (count - 1)) * math.sqrt(count)
    return Finding("Serial correlation", coefficient, _two_tails(z))


def _normal(test: str, z: float) -> Finding:
    return Finding(test, z, _two_tails(z))


def _two_tails(z: float) -> float:
    return 2 * NormalDist().cdf(-abs(z))
