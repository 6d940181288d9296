"""The rules of the game as a rule book prints them, for tests to take their expected values from.

Nothing here is computed by the code under test.
"""

from dataclasses import replace

from roulette.rules.limits import TableRules
from roulette.rules.settlement import ZeroRule


def numbers(text):
    return [int(word) for word in text.replace("-", " ").split()]


WHEEL = numbers(
    "0 32 15 19 4 21 2 25 17 34 6 27 13 36 11 30 8 23 10 5 24 16 33 1 20 14 31 9 22 18 29 7 28 12"
    " 35 3 26"
)
RED = set(numbers("1 3 5 7 9 12 14 16 18 19 21 23 25 27 30 32 34 36"))

ODDS = {
    "straight": (35, 1),
    "split": (17, 1),
    "street": (11, 1),
    "trio": (11, 1),
    "corner": (8, 1),
    "first_four": (8, 1),
    "six_line": (5, 1),
    "dozen": (2, 1),
    "column": (2, 1),
    "even_money": (1, 1),
    "split_dozen": (1, 2),
    "split_column": (1, 2),
}

_INSIDE = {
    "straight": [str(n) for n in range(37)],
    "split": [
        *("0-1", "0-2", "0-3"),
        *(f"{n}-{n + 1}" for n in range(1, 36) if n % 3),
        *(f"{n}-{n + 3}" for n in range(1, 34)),
    ],
    "street": [f"{n}-{n + 1}-{n + 2}" for n in range(1, 35, 3)],
    "trio": ["0-1-2", "0-2-3"],
    "corner": [f"{n}-{n + 1}-{n + 3}-{n + 4}" for n in range(1, 33) if n % 3],
    "first_four": ["0-1-2-3"],
    "six_line": ["-".join(str(n + step) for step in range(6)) for n in range(1, 32, 3)],
}

_OUTSIDE = {
    "dozen-1": ("dozen", lambda n: n <= 12),
    "dozen-2": ("dozen", lambda n: 13 <= n <= 24),
    "dozen-3": ("dozen", lambda n: n >= 25),
    "column-1": ("column", lambda n: n % 3 == 1),
    "column-2": ("column", lambda n: n % 3 == 2),
    "column-3": ("column", lambda n: n % 3 == 0),
    "red": ("even_money", lambda n: n in RED),
    "black": ("even_money", lambda n: n not in RED),
    "odd": ("even_money", lambda n: n % 2 == 1),
    "even": ("even_money", lambda n: n % 2 == 0),
    "low": ("even_money", lambda n: n <= 18),
    "high": ("even_money", lambda n: n >= 19),
    "dozens-1-2": ("split_dozen", lambda n: n <= 24),
    "dozens-2-3": ("split_dozen", lambda n: n >= 13),
    "columns-1-2": ("split_column", lambda n: n % 3 != 0),
    "columns-2-3": ("split_column", lambda n: n % 3 != 1),
}

KIND = {
    **{spot: kind for kind, spots in _INSIDE.items() for spot in spots},
    **{spot: kind for spot, (kind, _) in _OUTSIDE.items()},
}
COVERS = {
    **{spot: set(numbers(spot)) for spots in _INSIDE.values() for spot in spots},
    **{spot: set(filter(wins, range(1, 37))) for spot, (_, wins) in _OUTSIDE.items()},
}
EVEN_MONEY = [spot for spot, kind in KIND.items() if kind == "even_money"]
OF_24_NUMBERS = ["dozens-1-2", "dozens-2-3", "columns-1-2", "columns-2-3"]


def pays(spot, stake, number, zero_rule="none"):
    """What a bet returns at once, by the printed odds."""
    if number in COVERS[spot]:
        won, staked = ODDS[KIND[spot]]
        return stake + stake * won // staked
    if number == 0 and spot in EVEN_MONEY and zero_rule == "la_partage":
        return stake // 2
    return 0


EUROPEAN = TableRules(
    zero_rule=ZeroRule.NONE,
    min_stake=1_00,
    max_inside=100_00,
    max_inside_is_per_number=False,
    max_dozen=500_00,
    max_even_money=500_00,
    max_24=None,
    max_total=1000_00,
    max_spots=160,
    allows_conflicts=True,
)
LOW_STAKES = replace(
    EUROPEAN,
    min_stake=10,
    max_inside=10_00,
    max_inside_is_per_number=True,
    max_dozen=125_00,
    max_even_money=250_00,
    allows_conflicts=False,
)
FRENCH = replace(EUROPEAN, zero_rule=ZeroRule.EN_PRISON, max_24=500_00)
PARTAGE = replace(FRENCH, zero_rule=ZeroRule.LA_PARTAGE)
TABLES = {"european": EUROPEAN, "low-stakes": LOW_STAKES, "french": FRENCH, "partage": PARTAGE}


def offered(table):
    """The ids of the spots that one of the four tables has."""
    return [spot for spot in KIND if table in ("french", "partage") or spot not in OF_24_NUMBERS]


def maximum(table, spot):
    low = table == "low-stakes"
    if spot not in _OUTSIDE:
        return 10_00 * len(COVERS[spot]) if low else 100_00
    if low:
        return 250_00 if spot in EVEN_MONEY else 125_00
    return 500_00
