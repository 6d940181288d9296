"""What only a club night refuses."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.money import Cents, format_money
from casino.refusals import Refusal

__all__ = [
    "NightFull",
    "NightNotStarted",
    "NightOver",
    "NightPaused",
    "NotAGuest",
    "NotEnoughChips",
    "Removed",
]


class NotAGuest(Refusal):
    code = "not_a_guest"
    message = gettext_lazy("This table is for the guests of a club night. Join by its link.")


class Removed(NotAGuest):
    message = gettext_lazy("The host has removed you from this night.")


class NightFull(Refusal):
    code = "night_full"
    message = gettext_lazy("This night is full.")


class NightNotStarted(Refusal):
    code = "night_not_started"
    message = gettext_lazy("The host has not started play yet.")


class NightPaused(Refusal):
    code = "night_paused"
    message = gettext_lazy("The host has paused play.")


class NightOver(Refusal):
    code = "night_over"
    message = gettext_lazy("This night is over.")


class NotEnoughChips(Refusal):
    code = "not_enough_chips"

    def __init__(self, *, chips: Cents) -> None:
        message = _("You have %(amount)s in chips tonight, and cannot bet more.")
        super().__init__(message % {"amount": format_money(chips)}, chips=chips)
