"""A club night in few words, through the real services."""

import uuid

from backoffice import nights
from roulette.nights import joining
from roulette.nights.standings import standings_of
from roulette.shared.due import play_due_slips
from tests.support.players import dollars, make_player, make_staff
from tests.support.shared import close, next_spin


def set_up(*, started=True, **terms):
    host = make_staff("Operator")
    terms = {"name": uuid.uuid4().hex, "stack": dollars(100), "spins": 3, **terms}
    night = nights.set_up(actor=host, **terms)
    if started:
        nights.start(actor=host, night=night)
    night.refresh_from_db()
    return night


def guest_of(night, nickname, player=None):
    return joining.join(player=player or make_player(), night=night, nickname=nickname)


def finish_spin(clock, night):
    close(clock, night.table.slug)
    play_due_slips()
    next_spin(clock, night.table.slug)


def table_of(night):
    places = standings_of(night).places
    return [(place.rank, place.guest.shown_name, place.chips) for place in places]
