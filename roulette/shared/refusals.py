"""What only a shared table refuses."""

from django.utils.translation import gettext_lazy

from casino.refusals import Refusal
from roulette.refusals import TableClosed

__all__ = ["AwaitingClientSeed", "NoMoreBets", "SharedTable", "SlipElsewhere"]


class SharedTable(Refusal):
    code = "shared_table"
    message = gettext_lazy("This table is shared: put your chips down, and wait for the ball.")


class NoMoreBets(Refusal):
    code = "no_more_bets"
    message = gettext_lazy("No more bets: that spin is not open.")


class SlipElsewhere(Refusal):
    code = "slip_elsewhere"
    message = gettext_lazy(
        "You have chips on another shared table. Take them back, or wait for its ball."
    )


class AwaitingClientSeed(TableClosed):
    message = gettext_lazy("This table opens once its announced client seed has been entered.")
