"""Everything that differs between jurisdictions."""

from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings

from casino.money import UNIT, Cents

LEAST_WAIT = timedelta(hours=24)


@dataclass(frozen=True, kw_only=True)
class Profile:
    requires_deposit_limits: bool = False
    """For the day, week and month, before any deposit. They cannot then be removed."""
    offer_needs_answer: bool = False
    """Before the first deposit on the site, a player sets a deposit limit or declines to."""
    increase_wait: timedelta = LEAST_WAIT
    increase_waits_for_period: bool = False
    least_spin_gap: timedelta = timedelta()
    quick_play: bool = True
    """Autoplay, the speeds Fast and Instant, and skipping the wheel."""
    case_above_net_deposits: Cents | None = None
    """In 30 days."""
    case_above_monthly_limit: Cents | None = None


PROFILES = {
    "open": Profile(),
    "gb": Profile(
        offer_needs_answer=True,
        least_spin_gap=timedelta(seconds=5),
        quick_play=False,
        case_above_net_deposits=150 * UNIT,
    ),
    "se": Profile(
        requires_deposit_limits=True,
        increase_wait=timedelta(hours=72),
        increase_waits_for_period=True,
        case_above_monthly_limit=10_000 * UNIT,
    ),
}


def profile() -> Profile:
    return PROFILES[settings.JURISDICTION]
