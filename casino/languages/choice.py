"""Which of the site's languages a reader gets."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from casino.languages.catalogues import ENGLISH
from casino.models import Player
from casino.refusals import Invalid

__all__ = [
    "check_offered",
    "choose",
    "current_language",
    "in_english",
    "in_language_of",
    "language_of",
    "language_of_visitor",
    "offered",
    "take_up",
]


def offered() -> list[str]:
    """The site's languages, its default first."""
    return [code for code, _name in settings.LANGUAGES]


def current_language() -> str:
    """The active language if the site offers it, and otherwise the site's default."""
    return _first_offered(translation.get_language() or "")


def language_of_visitor(request: HttpRequest) -> str:
    """What the switch last chose in this browser, or else the first that the browser asks for."""
    accepted = parse_accept_lang_header(request.META.get("HTTP_ACCEPT_LANGUAGE", ""))
    asked = (code for tag, weight in accepted if weight for code in (tag, tag.partition("-")[0]))
    return _first_offered(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""), *asked)


def language_of(player: Player) -> str:
    return _first_offered(player.language)


def in_language_of(player: Player) -> AbstractContextManager[None]:
    """For mail, which is worded for its reader whoever causes it."""
    return translation.override(language_of(player))


def in_english() -> AbstractContextManager[None]:
    """For what is written during a player's request, but read by staff or by programs."""
    return translation.override(ENGLISH)


def check_offered(language: str) -> None:
    if language not in offered():
        raise Invalid(_("This site does not have that language."), field="language")


def choose(*, player: Player, language: str) -> None:
    check_offered(language)
    player.language = language
    player.save(update_fields=["language"])


def take_up(player: Player) -> None:
    """At a sign-in, activate the account's language. One that has none gets the page's."""
    if not player.language:
        choose(player=player, language=current_language())
    elif player.language in offered():
        translation.activate(player.language)


def _first_offered(*wanted: str) -> str:
    codes = offered()
    return next((code for code in wanted if code in codes), codes[0])
