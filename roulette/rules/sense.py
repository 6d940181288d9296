"""Whether a table's settings make a game that can be played."""

from collections.abc import Sequence

from roulette.rules.limits import TableRules
from roulette.rules.settlement import can_be_halved
from roulette.rules.spots import SPOTS

MOST_CHIPS = 8
"""As many as the table's rack holds."""


def nonsense_in(rules: TableRules, *, chips: Sequence[int], default_chip: int) -> dict[str, str]:
    """What is wrong, by the name of the setting. Empty for a sound table."""
    problems = {}
    if rules.min_stake < 1:
        problems["min_stake"] = "The minimum must be at least one cent."
    for name in ("max_inside", "max_dozen", "max_even_money", "max_24", "max_total"):
        maximum = getattr(rules, name)
        if maximum is not None and maximum < rules.min_stake:
            problems[name] = "This maximum is below the least that may lie on a spot."
    for name, spot in (("max_even_money", "red"), ("max_24", "dozens-1-2")):
        if rules.maximum(SPOTS[spot]) % 2 and can_be_halved(SPOTS[spot], rules.zero_rule):
            problems[name] = "This stake can be halved, so it must be an even number of cents."
    if not 1 <= rules.max_spots <= len(SPOTS):
        problems["max_spots"] = f"Choose between 1 and {len(SPOTS)} spots."
    if problem := _nonsense_in_chips(rules, chips):
        problems["chips"] = problem
    elif default_chip not in chips:
        problems["default_chip"] = "The default chip must be one of the table's chips."
    return problems


def _nonsense_in_chips(rules: TableRules, chips: Sequence[int]) -> str | None:
    if not 1 <= len(chips) <= MOST_CHIPS:
        return f"A table has 1 to {MOST_CHIPS} chips."
    if list(chips) != sorted(set(chips)):
        return "List each chip once, from the smallest to the largest."
    if chips[0] < max(rules.min_stake, 1):
        return "A chip is below the least that may lie on a spot."
    if chips[-1] > min(rules.max_total, max(map(rules.maximum, rules.spots))):
        return "A chip is too large for every spot."
    halves = any(can_be_halved(spot, rules.zero_rule) for spot in rules.spots)
    if halves and any(chip % 2 for chip in chips):
        return "Stakes can be halved at this table, so each chip must be an even number of cents."
    return None
