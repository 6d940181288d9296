"""Two accounts that were closed long ago: one is erased, and the other is left for a visitor."""

from django.conf import settings

from backoffice import contacts, proposals
from backoffice.demo.people import Person
from backoffice.demo.players import join
from backoffice.demo.world import World


def plan_erasures(world: World) -> None:
    years = settings.RETENTION_YEARS
    long_ago = 366 * years + 60
    erased, waiting = (
        join(world, long_ago + 10, name, 40 + years) for name in ("Hedda Lorne", "Osric Vane")
    )
    for person in (erased, waiting):
        world.on(long_ago, 10, person.close_account)
    world.on(20, 10, _take_request, world, erased)
    world.on(19, 10, _erase, world, erased)
    world.on(4, 10, _take_request, world, waiting)


def _take_request(world: World, person: Person) -> None:
    text = f"{person.name} wrote from {person.email}, and asks us to erase their details."
    contacts.add_note(actor=world.staff["support"], player=person.player, text=text)


def _erase(world: World, person: Person) -> None:
    proposal = proposals.propose_erasure(
        actor=world.staff["compliance"], player=person.player, reason="Asked by e-mail."
    )
    proposals.approve(actor=world.staff["compliance2"], proposal=proposal)
