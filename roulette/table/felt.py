"""What is printed on one table's felt and placard, from the rules that settle its bets."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from casino.money import format_money
from roulette.names import colour_name, spot_name
from roulette.rules.limits import TableRules
from roulette.rules.settlement import ZeroRule
from roulette.rules.spots import SPOTS, Kind
from roulette.table.layout import PLACES, Place

MOTTOES = {
    ZeroRule.NONE: gettext_lazy("Single zero · A number pays 35 to 1"),
    ZeroRule.LA_PARTAGE: gettext_lazy("La partage · Zero returns half of even-money bets"),
    ZeroRule.EN_PRISON: gettext_lazy("En prison · Zero imprisons even-money bets"),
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
            return f"{spot.id} {colour_name(self.place.colour)}"
        return spot_name(spot).capitalize()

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

    per_number = rules.max_inside_is_per_number
    inside = pgettext("limit", "Inside, a number") if per_number else pgettext("limit", "Inside")
    lines = [
        (pgettext("limit", "Minimum"), rules.min_stake),
        (pgettext("limit", "Most on a spin"), rules.max_total),
        (inside, rules.max_inside),
        (pgettext("limit", "Dozen, column"), rules.max_dozen),
        (pgettext("limit", "Even money"), rules.max_even_money),
    ]
    if rules.offers(split_dozen := SPOTS["dozens-1-2"]):
        lines.append((pgettext("limit", "24 numbers"), rules.maximum(split_dozen)))
    return [
        (name, short(cents) if row < 2 else _("to %(amount)s") % {"amount": short(cents)})
        for row, (name, cents) in enumerate(lines)
    ]
