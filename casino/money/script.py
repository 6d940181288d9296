"""What `static/casino/money.js` needs to write and read amounts just as the server does."""

from django.conf import settings
from django.utils.translation import get_language

from casino.money.signs import signs_of
from casino.money.writing import format_money

_SAMPLE = 1_234_567_89


def for_scripts() -> dict[str, str]:
    """A browser's CLDR is of another age than Babel's, so it copies a sample's signs and spaces."""
    signs = signs_of(settings.CURRENCY, get_language())
    return {"sample": format_money(_SAMPLE), "signs": " ".join(sorted(signs))}
