"""A play session's result as the player has it, once staff have voided any of its rounds.

Limits take no notice of voids, so the session's own totals leave them out.
"""

from django import template

from casino.money import Cents
from responsible_gaming.models import PlaySession
from responsible_gaming.play_sessions import voided

register = template.Library()


register.filter(voided)


@register.filter
def net_after_voids(session: PlaySession | None) -> Cents:
    return session.net + voided(session) if session else 0
