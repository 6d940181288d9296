"""A club night that ran to its last spin."""

from contextlib import suppress

from backoffice import nights
from backoffice.demo.people import Person
from backoffice.demo.players import join
from backoffice.demo.world import World
from casino.lock import play_slip
from casino.money import UNIT
from casino.refusals import Refusal
from fairness.shared import spins
from responsible_gaming import offer
from roulette.models import Night
from roulette.nights import joining
from roulette.rules.bets import SpotEntry
from roulette.shared.placing import place_slip

DAYS_AGO = 6
SPINS = 6

_GUESTS = {
    "Astrid Norrby": "Lady Luck",
    "Basil Oyelaran": "Baz",
    "Carys Penhallow": "Red or Dead",
    "Dmitri Valcourt": "The Professor",
    "Esme Tolliver": "Zéro Héros",
    "Felix Drummond": "Lucky 17",
}
_OUTSIDE = ("red", "black", "odd", "even")


def plan_night(world: World) -> None:
    guests = [join(world, DAYS_AGO, name, 28 + 4 * n) for n, name in enumerate(_GUESTS)]
    world.on(DAYS_AGO, 19, _hold, world, guests)


def _hold(world: World, guests: list[Person]) -> None:
    host = world.staff["operator"]
    night = nights.set_up(actor=host, name="The chess club’s night", stack=100 * UNIT, spins=SPINS)
    for guest in guests:
        offer.decline(player=guest.player)
        with suppress(Refusal):  # such as a cap for everyone
            joining.join(player=guest.player, night=night, nickname=_GUESTS[guest.name])
    nights.start(actor=host, night=night)
    for _ in range(SPINS):
        world.clock.wait(10)
        _spin(world, night, guests)


def _spin(world: World, night: Night, guests: list[Person]) -> None:
    slug, dice = night.table.slug, world.dice
    for guest in guests:
        outside = SpotEntry(dice.choice(_OUTSIDE), dice.choice((5, 10)) * UNIT)
        with suppress(Refusal):
            place_slip(
                player=guest.player,
                slug=slug,
                entries=[outside, SpotEntry(str(dice.randint(0, 36)), 2 * UNIT)],
                server_seed_hash=spins.open_spin(slug).server_seed_hash,
                version=1,
            )
    world.clock.wait(night.table.betting_seconds or 0)
    spins.close(spins.open_spin(slug))
    for guest in guests:
        play_slip(guest.player)
