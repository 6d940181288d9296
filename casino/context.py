from django.conf import settings
from django.http import HttpRequest

from casino.money import LOCALE, for_scripts

SITE_NAME = "Fairwheel"


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "site": {
            "name": SITE_NAME,
            "currency": settings.CURRENCY,
            "locale": LOCALE,
            "money": for_scripts,
            "languages": settings.LANGUAGES,
            "play_money": settings.CASHIER == "play",
        }
    }
