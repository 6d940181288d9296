from typing import Any

from django import template
from django.conf import settings

from backoffice.models import Right
from backoffice.roles import may
from wallet.bank.references import Named
from wallet.models import HoldRules, Payment
from wallet.payouts import attempts

register = template.Library()


@register.simple_tag
def hold_rules() -> HoldRules | None:
    """None on a play-money site."""
    return HoldRules.current() if settings.CASHIER == "bank" else None


@register.inclusion_tag("backoffice/payouts/destination.html", takes_context=True)
def where_it_goes(context: Any, owed: Named) -> dict[str, Any]:
    """Each attempt to pay a withdrawal or a return, and where the next would go."""
    is_payment = isinstance(owed, Payment)
    if settings.CASHIER != "bank" or getattr(owed, "kind", "") == Payment.Kind.DEPOSIT:
        return {}
    waits = is_payment and owed.status == "pending" and not attempts.standing_payout(owed)
    return {
        "owed": owed,
        "waits": waits,
        "to": waits and attempts.destination_of(owed),
        "payouts": owed.payouts.select_related("batch").order_by("pk"),
        "is_finance": may(context.request.user, Right.MOVE_MONEY),
    }
