"""The translations that a page carries for its scripts. `static/casino/words.js` reads them."""

import json
from functools import cache
from gettext import c2py

from django.conf import settings

from casino.languages import catalogues

__all__ = ["words_for"]


@cache
def words_for(language: str, *prefixes: str) -> dict[str, object]:
    """What the scripts say whose static paths begin so.

    `plurals` gives the form for each count below 200. The policy forbids running gettext's rule in
    the browser, and from 100 on the last two digits decide.
    """
    path = catalogues.path_of(language, settings.LOCALE_PATHS[0]).with_suffix(".json")
    compiled = json.loads(path.read_bytes())
    form_of = c2py(compiled["plural"])
    return {
        "plurals": "".join(str(form_of(count)) for count in range(200)),
        "words": {
            english: translated
            for script, words in compiled["scripts"].items()
            if script.startswith(prefixes)
            for english, translated in words.items()
        },
    }
