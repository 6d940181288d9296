from django import template

from backoffice.desk.bank.lists import reason_label, state_badge
from wallet.bank.amounts import format_amount
from wallet.bank.secrecy import hide_digits

register = template.Library()

register.filter("in_currency", format_amount)
register.filter(reason_label)
register.filter(state_badge)


@register.filter
def whole_if(text: str, is_finance: bool) -> str:
    """Only Finance reads an account's number, which a bank's text may hold in any shape."""
    return text if is_finance else hide_digits(text)
