"""A table's printed figures, each worked out by the code that settles its bets."""

from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from casino.languages import formats
from roulette.names import kind_name
from roulette.rules.bets import Bet, RuleBroken, SpotEntry, expand, total
from roulette.rules.calls import CALLS
from roulette.rules.edge import house_edge
from roulette.rules.limits import TableRules, check
from roulette.rules.settlement import Settled, can_be_halved, returned, settle_bet
from roulette.rules.spots import SPOTS, Kind, Spot
from roulette.rules.wheel import NUMBERS, Colour, colour

SAMPLE_STAKE = 10_00

# One spot of each kind, far enough apart to share a picture, and how to place a chip there.
_SAMPLES = {
    Kind.STRAIGHT: ("8", gettext_lazy("On one number, zero included")),
    Kind.SPLIT: ("17-20", gettext_lazy("On the line between two numbers")),
    Kind.STREET: ("13-14-15", gettext_lazy("On the outer edge of a row of three")),
    Kind.TRIO: ("0-2-3", gettext_lazy("Where zero meets 1 and 2, or 2 and 3")),
    Kind.CORNER: ("26-27-29-30", gettext_lazy("Where four numbers meet")),
    Kind.FIRST_FOUR: ("0-1-2-3", gettext_lazy("Where zero’s line meets the outer edge")),
    Kind.SIX_LINE: ("28-29-30-31-32-33", gettext_lazy("On the outer edge, between two streets")),
    Kind.DOZEN: ("dozen-1", gettext_lazy("In a box for 1–12, 13–24 or 25–36")),
    Kind.COLUMN: ("column-3", gettext_lazy("In a 2:1 box at the end of a column")),
    Kind.EVEN_MONEY: ("red", gettext_lazy("On red, black, odd, even, 1–18 or 19–36")),
    Kind.SPLIT_DOZEN: ("dozens-2-3", gettext_lazy("On the line between two dozens")),
    Kind.SPLIT_COLUMN: ("columns-1-2", gettext_lazy("On the line between two columns")),
}

_EXAMPLE = (
    *(SpotEntry(spot, SAMPLE_STAKE) for spot in ("17", "17-20", "16-17-19-20", "dozen-2")),
    SpotEntry("black", 25_00),
)
_EXAMPLE_NUMBERS = (17, 20, 0)

_CALLS = {
    "voisins": (gettext_lazy("Voisins du zéro"), gettext_lazy("The seventeen numbers around zero")),
    "tiers": (
        gettext_lazy("Tiers du cylindre"),
        gettext_lazy("The third of the wheel opposite zero"),
    ),
    "orphelins": (gettext_lazy("Orphelins"), gettext_lazy("The two arcs left over")),
    "orphelins-plein": (
        gettext_lazy("Orphelins en plein"),
        gettext_lazy("The same numbers, each straight"),
    ),
    "jeu-zero": (gettext_lazy("Jeu zéro"), gettext_lazy("The seven numbers closest to zero")),
    "neighbours-17-2": (
        gettext_lazy("Neighbours"),
        gettext_lazy("A number and 1 to 9 pockets on each side; here 17 and two"),
    ),
    "finale-7": (
        gettext_lazy("Finale"),
        gettext_lazy("Every number that ends in one digit; here 7"),
    ),
    "finale-4-7": (
        gettext_lazy("Finale à cheval"),
        gettext_lazy("A split and the same 10, 20 and 30 higher; here 4/7"),
    ),
    "red-splits": (gettext_lazy("Red splits"), gettext_lazy("Every split of two red numbers")),
    "black-splits": (
        gettext_lazy("Black splits"),
        gettext_lazy("Every split of two black numbers"),
    ),
    "complete-36": (
        gettext_lazy("Complete"),
        gettext_lazy("Every inside bet on a number, a chip per number covered; here 36"),
    ),
}


@dataclass(frozen=True, slots=True)
class Share:
    """An exact fraction, which a page can also print as a percentage."""

    exact: Fraction

    @property
    def percent(self) -> str:
        return formats.percent(float(self.exact), 2)

    @property
    def rest(self) -> "Share":
        return Share(1 - self.exact)


@dataclass(frozen=True, slots=True, kw_only=True)
class Line:
    """One kind of bet in the paytable."""

    label: str
    """The letter on its chip in the picture."""
    spot: Spot
    placing: StrOrPromise
    chance: Share
    maximum: int
    sample_return: int


@dataclass(frozen=True, slots=True)
class CallLine:
    """One kind of call bet, with the number of chips that an instance puts on each spot."""

    name: StrOrPromise
    meaning: StrOrPromise
    size: int
    chips: list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Edges:
    usual: Share
    even_money: Share

    def by_name(self) -> list[tuple[str, Share]]:
        if self.even_money == self.usual:
            return [(_("Every bet"), self.usual)]
        return [(_("Even money"), self.even_money), (_("Every other bet"), self.usual)]


@dataclass(frozen=True, slots=True)
class ExampleSpin:
    number: int
    colour: Colour
    returned: int


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """One slip, settled on several numbers: a row for each bet, and a column for each spin."""

    rows: list[tuple[Bet, list[Settled]]]
    spins: list[ExampleSpin]
    staked: int
    within_limits: bool


def lines(rules: TableRules) -> list[Line]:
    samples = [(SPOTS[spot], placing) for spot, placing in _SAMPLES.values()]
    return [
        Line(
            label=letter,
            spot=spot,
            placing=placing,
            chance=Share(Fraction(len(spot.numbers), len(NUMBERS))),
            # A spot cannot take more than the whole spin may.
            maximum=min(rules.maximum(spot), rules.max_total),
            sample_return=settle_bet(
                Bet(spot, SAMPLE_STAKE), min(spot.numbers), rules.zero_rule
            ).returned,
        )
        for letter, (spot, placing) in zip(ascii_uppercase, samples, strict=False)
        if rules.offers(spot)
    ]


def halved(rules: TableRules) -> list[str]:
    """The kinds of bet whose stake must be an even number of cents."""
    kinds = (line.spot for line in lines(rules))
    return [kind_name(spot.kind) for spot in kinds if can_be_halved(spot, rules.zero_rule)]


def edges(rules: TableRules) -> Edges:
    return Edges(*(Share(house_edge(SPOTS[spot], rules.zero_rule)) for spot in ("17", "red")))


def example(rules: TableRules) -> Example:
    bets = expand(_EXAMPLE)
    rows = [(bet, [settle_bet(bet, n, rules.zero_rule) for n in _EXAMPLE_NUMBERS]) for bet in bets]
    spins = [
        ExampleSpin(number, colour(number), returned(results[at] for _, results in rows))
        for at, number in enumerate(_EXAMPLE_NUMBERS)
    ]
    return Example(rows=rows, spins=spins, staked=total(bets), within_limits=_takes(rules, bets))


def calls() -> list[CallLine]:
    return [
        CallLine(name, meaning, CALLS[call].size, list(CALLS[call].chips.items()))
        for call, (name, meaning) in _CALLS.items()
    ]


def _takes(rules: TableRules, bets: tuple[Bet, ...]) -> bool:
    try:
        check(bets, rules)
    except RuleBroken:
        return False
    return True
