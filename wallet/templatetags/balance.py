from django import template

from casino.models import Player
from casino.money import format_money
from wallet.ledger import wallet_of

register = template.Library()


@register.simple_tag
def balance_of(player: Player) -> str:
    return format_money(wallet_of(player).balance)
