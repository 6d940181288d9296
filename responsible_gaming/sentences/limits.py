"""What a player is told about a limit. Amounts are cents, or minutes for `time`."""

from datetime import datetime, timedelta

from django.utils.translation import gettext as _

from casino.languages.sentences import sentence
from responsible_gaming.sentences import each_limit
from responsible_gaming.wording import length, quantity, when


@sentence
def limit_refusal(*, why: str, whose: str | None) -> str:
    return f"{why} {whose}" if whose else str(why)


@sentence
def limit_in_the_way(*, kind: str, period: str, amount: int, left: int, resets_at: datetime) -> str:
    why = (each_limit.WOULD_PASS if left else each_limit.REACHED)[kind, period]
    rest = _("You have %(left)s left, and it resets on %(time)s.")
    facts = {
        "amount": quantity(kind, amount),
        "left": quantity(kind, left),
        "time": when(resets_at),
    }
    return f"{why % facts} {rest % facts}"


@sentence
def pause_would_pass_limit(
    *, period: str, amount: int, pause: timedelta, resets_at: datetime
) -> str:
    why, rest = each_limit.PAUSE_WOULD_PASS[period], _("It resets on %(time)s.")
    facts = {"amount": quantity("time", amount), "pause": length(pause), "time": when(resets_at)}
    return f"{why % facts} {rest % facts}"


@sentence
def increase_ready(
    *, kind: str, period: str, amount: int | None, wanted: int | None, until: datetime
) -> str:
    asked = each_limit.ASKED[kind, period]
    rest = _("You can confirm that until %(time)s. If you do nothing, it stays %(old)s.")
    facts = {"old": quantity(kind, amount), "new": quantity(kind, wanted), "time": when(until)}
    return f"{asked % facts} {rest % facts}"


@sentence
def increase_declined(*, kind: str, period: str, wanted: int | None, reason: str) -> str:
    declined, why = each_limit.DECLINED[kind, period], _("Our reason: %(reason)s")
    facts = {"amount": quantity(kind, wanted), "reason": reason}
    return f"{declined % facts} {why % facts}"


@sentence
def cap_changed(*, kind: str, period: str, cap: int | None) -> str:
    if cap is None:
        return str(each_limit.UNCAPPED[kind, period])
    return each_limit.CAPPED[kind, period] % {"amount": quantity(kind, cap)}


@sentence
def review_due() -> str:
    return _("Six months have passed. Please check that your limits still suit you.")
