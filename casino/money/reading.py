"""Reading an amount as people type it. `static/casino/money.js` has the same rules."""

import re

from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from casino.money.amounts import Cents
from casino.money.signs import folded, signs_of
from casino.money.writing import decimal_point, format_figures

_LONGEST = 80

_PLAIN = str.maketrans("−–—’", "---'", "\u200e\u200f\u061c")
_NO_CENTS = re.compile(r"(?<=\d) ?[:.,]-+(?=\D*$)", re.ASCII)  # 250:- and 250,-
_SIGN_AS_POINT = re.compile(r"(?<=\d) ?([^\d ,.']+) ?(\d\d)$", re.ASCII)  # 25€50 and 25:50
_PARTS = re.compile(r"(\D*?)([.,]?\d(?:[\d.,' ]*\d)?[.,]?)(\D*)", re.ASCII)
_FIGURES = re.compile(
    r"""
    (?P<whole>
        \d*
      | [1-9]\d{0,2} (?P<group>[,. ']) \d{3} (?: (?P=group) \d{3} )*
      | [1-9]\d? (?: ,\d\d )+ ,\d{3} (?!,)  # India's 1,00,000
    )
    (?: (?P<point>[.,]) (?P<fraction>\d*) )?
    """,
    re.VERBOSE | re.ASCII,
)
_THOUSAND_OR_FRACTION = re.compile(r"[1-9]\d{0,2}([.,])\d{3}", re.ASCII)


class UnreadableAmount(ValueError):
    """The message says why, to the person who typed it."""


def parse_money(typed: str) -> Cents:
    """Read an amount of the site's currency in the active language, and never guess or round.

    Babel's parser would read "25,50" as 2550, and take "NaN" and "1e3".
    """
    text = " ".join(typed.translate(_PLAIN).split())
    if len(text) > _LONGEST:
        raise _not_an_amount()
    text = _SIGN_AS_POINT.sub(_with_a_point, _NO_CENTS.sub("", text))
    if not (parts := _PARTS.fullmatch(text)):
        raise _not_an_amount()
    before, figures, after = parts.groups()
    if figures[0] == "." and _ends_in_abbreviation(before):
        figures = figures[1:]
    is_negative = "-" in before
    before = re.sub("[-+]", "", before, count=1)
    for sign in filter(str.strip, (before, after)):
        _check_sign(folded(sign))
    cents = _cents(figures)
    return -cents if is_negative else cents


def _with_a_point(match: re.Match[str]) -> str:
    sign, cents = match.groups()
    return f"{decimal_point()}{cents}{'' if sign == ':' else sign}"


def _ends_in_abbreviation(before: str) -> bool:
    """Whether a dot that follows is the sign's: "kr.50" is 50, but "$.50" and "USD.50" are not."""
    return bool(re.search(r"(?:[^\W\d]|/)$", before)) and settings.CURRENCY not in before.upper()


def _check_sign(sign: str) -> None:
    if sign in signs_of(settings.CURRENCY, get_language()):
        return
    if not sign or re.search("[-+,']", sign):
        raise _not_an_amount()
    message = _("This site uses %(currency)s. Enter an amount in figures, in that currency.")
    raise UnreadableAmount(message % {"currency": settings.CURRENCY})


def _cents(figures: str) -> Cents:
    if unclear := _THOUSAND_OR_FRACTION.fullmatch(figures):
        thousands = figures.replace(unclear[1], "")
        if unclear[1] == decimal_point():
            message = _(
                "%(typed)s could mean two things: %(thousands)s, or an amount with a fraction of "
                "a cent. Write it without the separator, or with two decimals."
            )
            raise UnreadableAmount(message % {"typed": figures, "thousands": thousands})
        figures = thousands
    match = _FIGURES.fullmatch(figures)
    if not match or (match["point"] and match["point"] == match["group"]):
        raise _not_an_amount()
    fraction = match["fraction"] or ""
    if len(fraction) > 2:
        raise UnreadableAmount(_("An amount cannot have a fraction of a cent. Use two decimals."))
    return int(re.sub(r"\D", "", match["whole"]) + fraction.ljust(2, "0"))


def _not_an_amount() -> UnreadableAmount:
    message = _("Enter an amount in figures, such as 25 or %(example)s.")
    return UnreadableAmount(message % {"example": format_figures(2550)})
