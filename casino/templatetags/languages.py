"""Dates and numbers in the reader's way, and the words of a page's scripts."""

from collections.abc import Callable
from typing import Any

from django import template
from django.utils import translation
from django.utils.html import json_script
from django.utils.safestring import SafeString

from casino.languages import formats
from casino.languages.catalogues import ENGLISH
from casino.languages.scripts import words_for

register = template.Library()


@register.simple_tag
def script_words(*prefixes: str) -> str:
    """Carry the translations of the scripts under these static paths. Put it in the head."""
    language = translation.get_language()
    if language == ENGLISH:
        return ""
    element = json_script(words_for(language, *prefixes))
    return SafeString(element.replace("<script", "<script data-words", 1))


def _with_optional_seconds(write: Callable[..., str]) -> Callable[..., str]:
    def apply(value: Any, precision: str = "") -> str:
        return write(value, seconds=precision == "seconds")

    return apply


for _write in (
    formats.day,
    formats.short_day,
    formats.day_and_month,
    formats.number,
    formats.percent,
):
    register.filter(_write.__name__, _write)
for _timed in (formats.clock, formats.moment, formats.short_moment):
    register.filter(_timed.__name__, _with_optional_seconds(_timed))
