"""What is printed on one table's felt and placard, from the rules that settle its bets."""

from dataclasses import dataclass

from casino.money import format_money
from roulette.rules.limits import TableRules
from roulette.rules.settlement import ZeroRule
from roulette.rules.spots import SPOTS, Kind
from roulette.table.layout import PLACES, Place

MOTTOES = {
    ZeroRule.NONE: "Single zero · A number pays 35 to 1",
    ZeroRule.LA_PARTAGE: "La partage · Zero returns half of even-money bets",
    ZeroRule.EN_PRISON: "En prison · Zero imprisons even-money bets",
}


@dataclass(frozen=True, slots=True)
class Target:
    """A spot as a button."""

    place: Place
    maximum: int

    @property
    def classes(self) -> str:
        place = self.place
        shape = "box" if place.is_box else "long" if place.length else "deep" if place.depth else ""
        return " ".join(filter(None, [place.spot.kind, shape, place.colour]))

    @property
    def name(self) -> str:
        spot = self.place.spot
        if spot.kind is Kind.STRAIGHT:
            return f"{spot.id} {self.place.colour}"
        return spot.label.capitalize()

    @property
    def odds(self) -> str:
        odds = self.place.spot.odds
        return f"{odds.numerator}:{odds.denominator}"


def is_french(zero_rule: str) -> bool:
    return zero_rule != ZeroRule.NONE


def targets(rules: TableRules) -> list[Target]:
    return [Target(PLACES[spot.id], rules.maximum(spot)) for spot in rules.spots]


def placard(rules: TableRules) -> list[tuple[str, str]]:
    def short(cents: int) -> str:
        return format_money(cents, short=True)

    inside = "Inside, a number" if rules.max_inside_is_per_number else "Inside"
    lines = [
        ("Minimum", rules.min_stake),
        ("Most on a spin", rules.max_total),
        (inside, rules.max_inside),
        ("Dozen, column", rules.max_dozen),
        ("Even money", rules.max_even_money),
    ]
    if rules.offers(split_dozen := SPOTS["dozens-1-2"]):
        lines.append(("24 numbers", rules.maximum(split_dozen)))
    return [
        (name, short(cents) if row < 2 else f"to {short(cents)}")
        for row, (name, cents) in enumerate(lines)
    ]
