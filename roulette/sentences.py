"""What the tables' notices say."""

from django.utils.translation import gettext_lazy as _

from casino.languages.sentences import sentence
from casino.money import Cents, format_money

__all__ = ["slip_dropped"]

_ON_A_BREAK = _("Your bets of %(amount)s at a shared table were not played, as a break had begun.")
_PAST_A_LIMIT = _(
    "Your bets of %(amount)s at a shared table were not played, as they would have passed a limit."
)
_NOT_PLAYED = _("Your bets of %(amount)s at a shared table were not played. Nothing was staked.")
_DROPPED = {
    "insufficient_funds": _(
        "Your bets of %(amount)s at a shared table were not played, as your balance no longer "
        "covered them."
    ),
    "seeds_retired": _(
        "Your bets of %(amount)s at a shared table were not played, as we replaced the table's "
        "seeds before the spin. Nothing was staked."
    ),
    **dict.fromkeys(("timed_out", "self_excluded", "suspended"), _ON_A_BREAK),
    **dict.fromkeys(("loss_limit", "wager_limit", "time_limit"), _PAST_A_LIMIT),
}


@sentence
def slip_dropped(*, reason: str, staked: Cents) -> str:
    return _DROPPED.get(reason, _NOT_PLAYED) % {"amount": format_money(staked)}
