"""A play session's result as the player has it, once staff have voided any of its rounds.

Limits take no notice of voids, so the session's own totals leave them out.
"""

from django import template
from django.db.models import Sum

from casino.money import Cents
from fairness.models import Round
from responsible_gaming.models import PlaySession

register = template.Library()


@register.filter
def voided(session: PlaySession) -> Cents:
    """What voids of its rounds have moved: above zero, to the player."""
    during = (session.started_at, session.last_spin_at)
    rounds = Round.objects.filter(player=session.player_id, played_at__range=during)
    return int(rounds.aggregate(moved=Sum("void__amount", default=0))["moved"])


@register.filter
def net_after_voids(session: PlaySession | None) -> Cents:
    return session.net + voided(session) if session else 0
