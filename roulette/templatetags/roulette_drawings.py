"""The layout and the wheel, for any page."""

from collections.abc import Iterable
from typing import Any

from django import template

from roulette import names
from roulette.rules.spots import SPOTS
from roulette.rules.wheel import colour
from roulette.table import picture, slip
from roulette.table.felt import is_french
from roulette.table.wheel import POCKETS, turn_to, wedge

register = template.Library()
register.filter("pocket_colour", colour)
register.filter("kind_name", names.kind_name)
register.filter("call_name", names.call_name)
register.filter("is_french", is_french)
register.filter("as_slip", slip.write)


@register.filter
def spot_label(spot: str) -> str:
    return names.spot_name(SPOTS[spot])


@register.simple_tag
def receipt_words() -> dict[str, dict[str, str]]:
    """For the codes that the browser's findings quote, by placeholder. Numbers need no words."""
    spots = {id: names.spot_name(spot) for id, spot in SPOTS.items() if not spot.inside}
    outcomes = names.outcome_names()
    return {"spot": spots, "outcome": outcomes, "rightly": outcomes}


@register.filter
def colour_name(number: int) -> str:
    """The pocket's colour for a reader. `pocket_colour` is for class names."""
    return names.colour_name(colour(number))


@register.inclusion_tag("roulette/table/picture.html")
def layout_picture(
    bets: Iterable[Any] = (),
    *,
    prisoners: Iterable[Any] = (),
    number: int | None = None,
    french: bool = False,
    label: str = "",
) -> dict[str, Any]:
    """The layout with chips on it. `number` is marked, and `label` is the picture's text."""
    chips = picture.chips(prisoners, waiting=True) + picture.chips(bets)
    return {
        "boxes": picture.boxes(number),
        "chips": chips,
        "spots": "; ".join(names.spot_name(chip.spot) for chip in chips),
        "french": french,
        "label": label,
    }


@register.inclusion_tag("roulette/table/wheel.html")
def wheel(number: int | None = None) -> dict[str, Any]:
    """The wheel at rest, with the ball in `number`. Needs roulette/table/wheel.css."""
    return {
        "number": number,
        "turn": turn_to(number),
        "pockets": POCKETS,
        "plate": wedge(122, 149),
        "well": wedge(97, 122),
        "eighths": range(0, 360, 45),
    }
