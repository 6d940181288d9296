"""What a new site starts with. All of it is the operator's to edit."""

from typing import Any

from django.db import connection
from django.utils.translation import gettext, gettext_noop

from responsible_gaming.models import HelpLink, Thresholds

HELP, SELF_TEST, BLOCKING = HelpLink.Kind.HELP, HelpLink.Kind.SELF_TEST, HelpLink.Kind.BLOCKING

_US_HELPLINE = gettext_noop("United States. Call 1-800-MY-RESET (1-800-697-3738).")
_GAMCARE_TEST = "https://www.gamcare.org.uk/understanding-your-gambling/self-assessment-tool/"

_LINKS = [
    (
        HELP,
        "Gambling Therapy",
        "https://www.gamblingtherapy.org/",
        gettext_noop("Online support, worldwide."),
    ),
    (
        HELP,
        "Gamblers Anonymous",
        "https://gamblersanonymous.org/",
        gettext_noop("Meetings in many countries."),
    ),
    (
        HELP,
        "GamCare",
        "https://www.gamcare.org.uk/",
        gettext_noop("Great Britain. Call 0808 8020 133."),
    ),
    (HELP, "Stödlinjen", "https://stodlinjen.se/", gettext_noop("Sweden. Call 020-81 91 00.")),
    (
        HELP,
        "Joueurs Info Service",
        "https://www.joueurs-info-service.fr/",
        gettext_noop("France. Call 09 74 75 13 13."),
    ),
    (
        HELP,
        "National Council on Problem Gambling",
        "https://www.ncpgambling.org/",
        _US_HELPLINE,
    ),
    (HELP, "Gam-Anon", "https://www.gam-anon.org/", gettext_noop("For family and friends.")),
    (
        SELF_TEST,
        gettext_noop("GamCare’s self-assessment"),
        _GAMCARE_TEST,
        gettext_noop("A few anonymous questions about your play."),
    ),
    (
        SELF_TEST,
        gettext_noop("Gamblers Anonymous’s 20 questions"),
        "https://gamblersanonymous.org/20-questions/",
        gettext_noop("Twenty questions to answer with yes or no."),
    ),
    (
        BLOCKING,
        "BetBlocker",
        "https://betblocker.org/",
        gettext_noop("Blocks gambling sites on your devices."),
    ),
    (
        BLOCKING,
        "GAMSTOP",
        "https://www.gamstop.co.uk/",
        gettext_noop("All sites licensed in Great Britain."),
    ),
    (
        BLOCKING,
        "Spelpaus",
        "https://www.spelpaus.se/",
        gettext_noop("All gambling licensed in Sweden."),
    ),
]
# What earlier versions began with, in place of a value above.
_FORMERLY = {
    _US_HELPLINE: "United States. Helplines by state.",
    _GAMCARE_TEST: (
        "https://www.gamcare.org.uk/understanding-gambling-problems/self-assessment-tool/"
    ),
}


def fill_new_site(**_: Any) -> None:
    """The thresholds' row marks a site as filled, so that deleted links stay deleted."""
    if Thresholds._meta.db_table not in connection.introspection.table_names():
        return
    if not Thresholds.objects.exists():
        Thresholds.objects.create()
        HelpLink.objects.bulk_create(
            HelpLink(kind=kind, name=name, url=url, description=description, position=position)
            for position, (kind, name, url, description) in enumerate(_LINKS, start=1)
        )
    _correct_unedited_links()


def shown(text: str) -> str:
    """A link's name or description: translated if a site starts with it, and otherwise as typed."""
    is_ours = any(text in (name, description) for _, name, _, description in _LINKS)
    return gettext(text) if is_ours else text


def _correct_unedited_links() -> None:
    for _, name, url, description in _LINKS:
        old_url, old_description = (_FORMERLY.get(each, each) for each in (url, description))
        if (old_url, old_description) != (url, description):
            unedited = HelpLink.objects.filter(name=name, url=old_url, description=old_description)
            unedited.update(url=url, description=description)
