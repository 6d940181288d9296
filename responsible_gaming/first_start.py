"""What a new site starts with. All of it is the operator's to edit."""

from typing import Any

from django.db import connection

from responsible_gaming.models import HelpLink, Thresholds

HELP, SELF_TEST, BLOCKING = HelpLink.Kind.HELP, HelpLink.Kind.SELF_TEST, HelpLink.Kind.BLOCKING

_US_HELPLINE = "United States. Call 1-800-MY-RESET (1-800-697-3738)."
_GAMCARE_TEST = "https://www.gamcare.org.uk/understanding-your-gambling/self-assessment-tool/"

_LINKS = [
    (HELP, "Gambling Therapy", "https://www.gamblingtherapy.org/", "Online support, worldwide."),
    (HELP, "Gamblers Anonymous", "https://gamblersanonymous.org/", "Meetings in many countries."),
    (HELP, "GamCare", "https://www.gamcare.org.uk/", "Great Britain. Call 0808 8020 133."),
    (HELP, "Stödlinjen", "https://stodlinjen.se/", "Sweden. Call 020-81 91 00."),
    (
        HELP,
        "National Council on Problem Gambling",
        "https://www.ncpgambling.org/",
        _US_HELPLINE,
    ),
    (HELP, "Gam-Anon", "https://www.gam-anon.org/", "For family and friends."),
    (
        SELF_TEST,
        "GamCare’s self-assessment",
        _GAMCARE_TEST,
        "A few anonymous questions about your play.",
    ),
    (
        SELF_TEST,
        "Gamblers Anonymous’s 20 questions",
        "https://gamblersanonymous.org/20-questions/",
        "Twenty questions to answer with yes or no.",
    ),
    (BLOCKING, "BetBlocker", "https://betblocker.org/", "Blocks gambling sites on your devices."),
    (BLOCKING, "GAMSTOP", "https://www.gamstop.co.uk/", "All sites licensed in Great Britain."),
    (BLOCKING, "Spelpaus", "https://www.spelpaus.se/", "All gambling licensed in Sweden."),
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


def _correct_unedited_links() -> None:
    for _, name, url, description in _LINKS:
        old_url, old_description = (_FORMERLY.get(each, each) for each in (url, description))
        if (old_url, old_description) != (url, description):
            unedited = HelpLink.objects.filter(name=name, url=old_url, description=old_description)
            unedited.update(url=url, description=description)
