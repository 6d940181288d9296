"""What the reader's language calls the spots, the colours and the call bets.

The rules know them only in English, because they import no Django.
"""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext, pgettext_lazy

from roulette.rules.spots import Kind, Spot

__all__ = ["call_name", "colour_name", "kind_name", "outcome_names", "spot_name"]

_KINDS = {
    Kind.STRAIGHT: pgettext_lazy("bet", "straight"),
    Kind.SPLIT: pgettext_lazy("bet", "split"),
    Kind.STREET: pgettext_lazy("bet", "street"),
    Kind.TRIO: pgettext_lazy("bet", "trio"),
    Kind.CORNER: pgettext_lazy("bet", "corner"),
    Kind.FIRST_FOUR: pgettext_lazy("bet", "first four"),
    Kind.SIX_LINE: pgettext_lazy("bet", "six line"),
    Kind.DOZEN: pgettext_lazy("bet", "dozen"),
    Kind.COLUMN: pgettext_lazy("bet", "column"),
    Kind.EVEN_MONEY: pgettext_lazy("bet", "even money"),
    Kind.SPLIT_DOZEN: pgettext_lazy("bet", "split dozen"),
    Kind.SPLIT_COLUMN: pgettext_lazy("bet", "split column"),
}
_EVEN_MONEY = {
    "red": pgettext_lazy("bet", "red"),
    "black": pgettext_lazy("bet", "black"),
    "odd": pgettext_lazy("bet", "odd"),
    "even": pgettext_lazy("bet", "even"),
    "low": pgettext_lazy("bet", "low"),
    "high": pgettext_lazy("bet", "high"),
}
_OUTSIDE = {
    Kind.DOZEN: pgettext_lazy("bet", "dozen %(which)s"),
    Kind.COLUMN: pgettext_lazy("bet", "column %(which)s"),
    Kind.SPLIT_DOZEN: pgettext_lazy("bet", "dozens %(which)s"),
    Kind.SPLIT_COLUMN: pgettext_lazy("bet", "columns %(which)s"),
}
_COLOURS = {
    "red": pgettext_lazy("colour", "red"),
    "black": pgettext_lazy("colour", "black"),
    "green": pgettext_lazy("colour", "green"),
}
_OUTCOMES = {
    "won": pgettext_lazy("outcome", "Won"),
    "lost": pgettext_lazy("outcome", "Lost"),
    "halved": pgettext_lazy("outcome", "Halved"),
    "imprisoned": pgettext_lazy("outcome", "Imprisoned"),
    "freed": pgettext_lazy("outcome", "Freed"),
    "held": pgettext_lazy("outcome", "Held"),
}
_CALLS = {
    "jeu-zero": pgettext_lazy("call bet", "Jeu zéro"),
    "voisins": pgettext_lazy("call bet", "Voisins"),
    "orphelins": pgettext_lazy("call bet", "Orphelins"),
    "tiers": pgettext_lazy("call bet", "Tiers"),
    "orphelins-plein": pgettext_lazy("call bet", "Orphelins plein"),
    "red-splits": pgettext_lazy("call bet", "Red splits"),
    "black-splits": pgettext_lazy("call bet", "Black splits"),
}


def kind_name(kind: Kind) -> str:
    """six line"""
    return str(_KINDS[kind])


def spot_name(spot: Spot) -> str:
    """The spot as a sentence names it: "split 17-20", "dozen 2", "red"."""
    if spot.inside:
        return f"{kind_name(spot.kind)} {spot.id}"
    if spot.kind is Kind.EVEN_MONEY:
        return str(_EVEN_MONEY[spot.id])
    return _OUTSIDE[spot.kind] % {"which": spot.id.partition("-")[2]}


def outcome_names() -> dict[str, str]:
    """By a receipt's code, as a sentence names them: "won"."""
    return {code: str(name).lower() for code, name in _OUTCOMES.items()}


def colour_name(colour: str) -> str:
    return str(_COLOURS[colour])


def call_name(call: str) -> str:
    """The name of the call bet with this id: "Tiers", "Finale 4/7"."""
    match call.split("-"):
        case ["finale", *digits]:
            return pgettext("call bet", "Finale %(digits)s") % {"digits": "/".join(digits)}
        case ["complete", number]:
            return pgettext("call bet", "Complete %(number)s") % {"number": number}
        case ["neighbours", number, _reach]:
            return _("Neighbours of %(number)s") % {"number": number}
    return str(_CALLS[call])
