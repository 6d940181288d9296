from django.utils.translation import gettext as _

from casino.money import Cents, format_money
from casino.refusals import Refusal


class InsufficientFunds(Refusal):
    code = "insufficient_funds"

    def __init__(self, *, balance: Cents) -> None:
        super().__init__(
            _("That is more than the balance of %(balance)s.") % {"balance": format_money(balance)},
            balance=balance,
        )


class AmountOutOfRange(Refusal):
    code = "amount_out_of_range"

    def __init__(self, *, least: Cents, most: Cents) -> None:
        super().__init__(
            _("A deposit must be between %(least)s and %(most)s.")
            % {"least": format_money(least), "most": format_money(most)},
            field="amount",
            min=least,
            max=most,
        )


class CannotCancel(Refusal):
    code = "cannot_cancel"


class CannotSettle(Refusal):
    """What staff are told about a payment that cannot end as they ask."""

    code = "cannot_settle"
    reason = "twice"
    """The `LineDecision.Reason` for which a statement's line then waits for review."""


class TooLate(CannotSettle):
    reason = "late"


class AnotherAmount(CannotSettle):
    reason = "amount"


class MayNotDeposit(CannotSettle):
    reason = "barred"

    def __init__(self, cause: Refusal) -> None:
        super().__init__(
            f"The player may not deposit ({cause.code.replace('_', ' ')}). "
            "Reject the deposit, and send the money back."
        )


class BreakSinceAnnounced(CannotSettle):
    reason = "break"
    message = (
        "The player has been on a break since announcing this deposit. "
        "Reject the deposit, and send the money back."
    )
