from django import template

from casino.money import Cents, format_money

register = template.Library()


@register.filter
def money(cents: Cents) -> str:
    return format_money(cents)


@register.filter
def money_short(cents: Cents) -> str:
    return format_money(cents, short=True)


@register.filter
def money_signed(cents: Cents) -> str:
    return format_money(cents, signed=True)
