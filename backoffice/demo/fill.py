from collections.abc import Callable

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from backoffice.demo import (
    bank,
    conversations,
    erasure,
    night,
    oversight,
    payouts,
    players,
    salon,
    staff,
)
from backoffice.demo.clock import set_back
from backoffice.demo.site import plan_site
from backoffice.demo.world import World
from casino.models import OutboundEmail, Player


def fill(on_progress: Callable[[float], None]) -> list[tuple[str, str, str]]:
    """Who can sign in, with their address and password. A run that is cut short leaves nothing."""
    with transaction.atomic():
        with set_back(timezone.now()) as clock:
            world = World(clock)
            ordinary = players.plan_ordinary_players(world)
            cast = players.plan_players_at_risk(world)
            staff.plan_staff(world, cast, ordinary)
            plan_site(world)
            oversight.plan_oversight(world, cast, ordinary)
            conversations.plan_conversations(world, cast, ordinary)
            salon.plan_evenings(world, ordinary)
            erasure.plan_erasures(world)
            if settings.CASHIER == "bank":
                bank.plan_transfers(world, ordinary)
                payouts.plan_payouts(world, ordinary)
            else:
                night.plan_night(world)
            for done in world.run():
                on_progress(done)
        oversight.come_close_to_a_limit(ordinary[13])
        staff.sweep()
        OutboundEmail.objects.all().delete()  # nobody is waiting for these
        Player.objects.update(language="")  # each takes the language of whoever signs in first
    return world.sign_ins
