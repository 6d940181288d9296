from datetime import UTC, datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from casino.money import Cents
from casino.refusals import Forbidden, Refusal


class Watched(Refusal):
    """Staff see it, if it stopped a deposit or a spin. See `attempts`."""

    purpose: str | None = None
    amount: Cents | None = None

    def __init__(self, message: StrOrPromise | None = None, **details: Any) -> None:
        self.wording = message or self.message
        """The message before it was put in the player's language, to be worded again for staff."""
        super().__init__(message, **details)


class SelfExcluded(Watched):
    code = "self_excluded"
    message = _("You have excluded yourself from play. You can still withdraw your balance.")


class TimedOut(Watched):
    code = "timed_out"


class Suspended(Watched):
    code = "suspended"
    message = _("Our staff have suspended your account. You can still withdraw your balance.")


class UnderReview(Watched):
    code = "under_review"
    message = _("Your account is under review. You can still withdraw your balance.")


class ClockAhead(UnderReview):
    message = _(
        "Our clock was wrong, and dated some of your records in the future. Play is on hold until "
        "that is put right: please contact us. You can still withdraw your balance."
    )


class AccountClosed(Forbidden):
    reason = "account_closed"
    message = _("This account is closed.")


class EmailUnverified(Refusal):
    code = "email_unverified"
    message = _("Confirm your e-mail address first, with the link that we sent you.")


class IdentityUnverified(Refusal):
    code = "identity_unverified"
    message = _(
        "We need to check your identity and age before you deposit or play. Write to us, and we "
        "will tell you how to show an identity document. You can still withdraw your balance."
    )

    def __init__(self) -> None:
        super().__init__(link=reverse("protection:contact"))


class LimitRequired(Refusal):
    code = "limit_required"
    message = _("Set a daily, a weekly and a monthly deposit limit before you deposit.")


class DepositLimitReached(Watched):
    code = "deposit_limit"


class LossLimitReached(Watched):
    code = "loss_limit"


class WagerLimitReached(Watched):
    code = "wager_limit"


class TimeLimitReached(Watched):
    code = "time_limit"


class RealityCheckDue(Refusal):
    code = "reality_check_due"
    message = _("Your reality check is due. Answer it before you play again.")


class TooFast(Refusal):
    code = "too_fast"


class CoolingOff(Refusal):
    code = "cooling_off"


class NothingPending(Refusal):
    code = "nothing_pending"
    message = _("No change is waiting to be confirmed.")


class NotDue(Refusal):
    code = "not_due"
    message = _("No reality check is due.")


class NotPossible(Refusal):
    """For pages and the desk: the account is not in a state that allows this."""

    code = "not_possible"


def iso(moment: datetime | None) -> str | None:
    """A time among a refusal's details, written as the API writes every other."""
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z") if moment else None
