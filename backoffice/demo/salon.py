"""Evenings at the shared table."""

from contextlib import suppress

from backoffice.demo.people import Person
from backoffice.demo.world import World
from casino.lock import play_slip
from casino.money import UNIT
from fairness.shared import spins
from responsible_gaming import reality_checks, refusals
from roulette.rules.bets import SpotEntry
from roulette.shared.placing import place_slip
from wallet.ledger import wallet_of
from wallet.refusals import InsufficientFunds

__all__ = ["plan_evenings"]

TABLE = "salon"
_SPINS = 8
_SPOTS = ("red", "black", "odd", "even", "dozen-1", "dozen-3", "0", "7", "17", "17-20", "32")


def plan_evenings(world: World, ordinary: list[Person]) -> None:
    """Late, when the company's other sessions are over."""
    company = [ordinary[n] for n in (0, 1, 2, 5, 7)]
    world.on(3, 23, _evening, world, company[:3])
    world.on(1, 23, _evening, world, company, leaver=company[-1])


def _evening(world: World, company: list[Person], leaver: Person | None = None) -> None:
    """The leaver withdraws everything during the last countdown, and so has a slip dropped."""
    for person in company:
        if wallet_of(person.player).balance < 6 * _SPINS * UNIT:
            person.deposit(50)
    for left in range(_SPINS, 0, -1):
        for person in company:
            world.clock.wait(world.dice.uniform(1, 3))
            _put_down(person)
        if leaver and left == 1:
            leaver.withdraw_all()
        _spin(world, company)


def _put_down(person: Person) -> None:
    dice = person.dice
    spots = dice.sample(_SPOTS, dice.randint(1, 3))
    with suppress(refusals.NotDue):
        reality_checks.acknowledge(player=person.player)
    with suppress(refusals.Watched, refusals.IdentityUnverified, InsufficientFunds):
        place_slip(
            player=person.player,
            slug=TABLE,
            entries=[SpotEntry(spot, dice.randint(1, 2) * UNIT) for spot in spots],
            server_seed_hash=spins.open_spin(TABLE).server_seed_hash,
            version=1,
            client_seed=dice.randbytes(16).hex(),
        )


def _spin(world: World, company: list[Person]) -> None:
    if closes_at := (spin := spins.open_spin(TABLE)).closes_at:
        world.clock.go_to(closes_at)
        spins.close(spin)
        for person in company:
            play_slip(person.player)
        world.clock.go_to(closes_at + spins.PAUSE)
