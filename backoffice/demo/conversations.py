"""Questions, complaints and messages from staff, in every state that the desk can show."""

from backoffice import conversations
from backoffice.conversations import templates
from backoffice.demo.people import Person
from backoffice.demo.world import World
from backoffice.models import MessageTemplate
from responsible_gaming.conversations import begin, mark_read, reply
from responsible_gaming.models import Conversation


def plan_conversations(world: World, cast: dict[str, Person], ordinary: list[Person]) -> None:
    answered, late, upheld, refused = ordinary[:4]
    world.on(50, 9, _add_template, world)
    world.on(9, 10, _write, answered, "question", "When does my weekly limit start again?")
    world.on(9, 14, _answer, world, answered, "At midnight between Sunday and Monday.")
    world.on(8, 8, _read, answered)
    world.on(60, 11, _write, late, "complaint", "I asked for my statement twice, and got none.")
    world.on(58, 9, _answer, world, late, "We are looking into it.")
    world.on(57, 9, _read, late)
    world.on(25, 11, _write, upheld, "complaint", "Nobody answered my letter for two weeks.")
    world.on(19, 11, _decide, world, upheld, "upheld", "You are right, and we are sorry.")
    world.on(18, 11, _read, upheld)
    world.on(20, 11, _write, refused, "complaint", "I had to wait a day for a higher limit.")
    world.on(6, 11, _decide, world, refused, "not_upheld", "That wait protects every player.")
    world.on(75, 11, _write, ordinary[6], "complaint", "The table froze twice in one evening.")
    world.on(16, 11, _decide, world, ordinary[6], "partly_upheld", "Once, the fault was ours.")
    world.on(3, 21, _dispute, cast["night"], "I am sure that my chip was on the next number.")
    world.on(2, 11, _write, cast["resting"], "question", "Can I withdraw during my time-out?")
    world.on(2, 13, _check_in, world, cast["marathon"])
    world.on(2, 18, _read, cast["marathon"])
    world.on(2, 18.2, _reply, cast["marathon"], "I lost track of time. How do I set a reminder?")
    world.on(1, 9, _check_in, world, cast["young"])


def _latest(person: Person) -> Conversation:
    return person.player.conversations.latest("opened_at")


def _write(person: Person, kind: str, text: str) -> None:
    begin(player=person.player, kind=kind, text=text)


def _dispute(person: Person, text: str) -> None:
    round = person.player.rounds.latest("played_at")
    begin(player=person.player, kind="dispute", round=round, text=text)


def _reply(person: Person, text: str) -> None:
    reply(player=person.player, conversation=_latest(person), text=text)


def _read(person: Person) -> None:
    mark_read(player=person.player, shown=_latest(person).messages.all())


def _answer(world: World, person: Person, text: str) -> None:
    conversations.answer(actor=world.staff["support"], conversation=_latest(person), text=text)


def _decide(world: World, person: Person, outcome: str, text: str) -> None:
    officer = world.staff["compliance"]
    conversations.decide(actor=officer, conversation=_latest(person), outcome=outcome, text=text)


def _check_in(world: World, person: Person) -> None:
    text = templates.filled_in(templates.offered_for(person.player)["Checking in"], person.player)
    conversations.write_first(actor=world.staff["compliance"], player=person.player, text=text)


def _add_template(world: World) -> None:
    templates.save(
        actor=world.staff["compliance"],
        template=MessageTemplate(),
        name="More time needed",
        language="en",
        text="Hello {first_name},\n\nWe are still looking into this, and will write within a week.",
    )
