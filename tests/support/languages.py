"""Turning languages on for a test."""

from casino.languages import catalogues


def offer(settings, *codes):
    """As `FAIRWHEEL_LANGUAGES` does, in this process. A server takes that variable instead."""
    catalogues.compile_into(settings.LOCALE_PATHS[0], codes)
    settings.LANGUAGES = [(code, catalogues.own_name(code)) for code in codes]
