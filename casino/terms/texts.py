"""Which published text a reader gets."""

from casino.languages.choice import current_language, offered
from casino.models import LegalText


def latest(kind: str = LegalText.Kind.TERMS) -> LegalText | None:
    return LegalText.objects.filter(kind=kind).order_by("version").last()


def language_shown(text: LegalText) -> str:
    """The reader's or, if the text was not written in it, the first of the site's that it has."""
    wanted = (current_language(), *offered(), *sorted(text.texts))
    return str(next(code for code in wanted if code in text.texts))
