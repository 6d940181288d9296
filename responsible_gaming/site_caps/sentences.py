"""Telling a player which of their limit, their cap and the caps for everyone applies."""

from django.utils.translation import gettext as _

from casino.languages.sentences import Sentence, sentence
from responsible_gaming.models.limits import Terms


def which_applies(limit: Terms) -> Sentence | None:
    """Nothing where there is no cap, so that the limit can only be the player's own."""
    if limit.lowest_cap is None:
        return None
    return set_by(source=limit.set_by, age=limit.site_cap.under_age if limit.site_cap else 0)


@sentence
def set_by(*, source: str, age: int) -> str:
    return {
        "own": _("This is your own limit."),
        "cap": _("This is a cap that we have set on your account."),
        "everyone": _("This is our cap for all players."),
        "under_age": _("This is our cap for players under %(age)s.") % {"age": age},
        "unchecked": _("This is our cap for players whose identity we have not checked."),
    }[source]
