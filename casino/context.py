from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject

from casino.brand import profile_for
from casino.models.profile import PRODUCT_NAME
from casino.money import LOCALE, for_scripts

SITE_NAME = PRODUCT_NAME
"""Until the operator chooses one. `casino.brand.site_name` gives the name in use."""


def site(request: HttpRequest | None) -> dict[str, object]:
    """The profile is read only by a template that uses it, so a fragment costs no query."""
    return {
        "site": {
            "name": lambda: profile_for(request).shown_name,
            "profile": SimpleLazyObject(lambda: profile_for(request)),
            "currency": settings.CURRENCY,
            "locale": LOCALE,
            "money": for_scripts,
            "languages": settings.LANGUAGES,
            "play_money": settings.CASHIER == "play",
        }
    }
