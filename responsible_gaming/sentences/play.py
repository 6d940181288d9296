"""What a player is told about a play session."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from casino.languages.formats import number
from casino.languages.sentences import sentence
from casino.money import Cents, format_money
from responsible_gaming.wording import length, when


@sentence
def session_result(*, staked: Cents, returned: Cents, voided: Cents = 0) -> str:
    said = _("You staked %(staked)s, and %(returned)s came back. Your net result is %(net)s.")
    if voided:
        said = _(
            "You staked %(staked)s, and %(returned)s came back. With %(voided)s for voided rounds, "
            "your net result is %(net)s."
        )
    return said % {
        "voided": format_money(voided, signed=True),
        "staked": format_money(staked),
        "returned": format_money(returned),
        "net": format_money(returned - staked + voided, signed=True),
    }


@sentence
def reality_check(*, played: timedelta, result: str) -> str:
    time = _("You have played for %(length)s.") % {"length": length(played)}
    return f"{time} {result}"


@sentence
def session_summary(*, started_at: datetime, spins: int, played: timedelta, result: str) -> str:
    play = ngettext(
        "From %(time)s, you played %(count)s spin in %(length)s.",
        "From %(time)s, you played %(count)s spins in %(length)s.",
        spins,
    ) % {"time": when(started_at), "count": number(spins), "length": length(played)}
    return f"{play} {result}"
