"""The name that a guest has on the big screen."""

import unicodedata
from collections.abc import Iterable

from django.utils.translation import gettext as _

from casino.refusals import Invalid
from roulette.models.nights import LONGEST_NICKNAME

__all__ = ["checked_nickname"]

_JOINERS = "\u200c\u200d"  # Persian and emoji need them
_UNPRINTABLE = ("Cc", "Cf", "Cs", "Co")


def checked_nickname(typed: str, *, taken: Iterable[str]) -> str:
    """The nickname with its spaces tidied. Raises `Invalid` if it cannot be read or told apart."""
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if len(name) > LONGEST_NICKNAME:
        message = _("A nickname has %(most)s characters at most.") % {"most": LONGEST_NICKNAME}
        raise Invalid(message, field="nickname")
    kinds = [unicodedata.category(each) for each in name if each not in _JOINERS]
    if any(kind in _UNPRINTABLE for kind in kinds):
        message = _("That nickname has a hidden character in it. Type it again.")
        raise Invalid(message, field="nickname")
    if not any(kind[0] in "LNS" for kind in kinds):
        raise Invalid(_("A nickname needs a letter, a digit or an emoji."), field="nickname")
    if _as_read(name) in map(_as_read, taken):
        raise Invalid(_("Another guest has that nickname."), field="nickname")
    return name


def _as_read(name: str) -> str:
    plain = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in plain if each not in f" {_JOINERS}")
