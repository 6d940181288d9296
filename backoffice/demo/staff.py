"""The made-up staff, the work that they have done, and what they have left for a visitor."""

from datetime import timedelta

from backoffice import cashier, contacts, interventions, proposals, staff
from backoffice.demo.people import Person
from backoffice.demo.players import DAYS
from backoffice.demo.world import World
from backoffice.refusals import CannotDo
from casino.money import UNIT
from responsible_gaming import cases, tasks
from responsible_gaming.markers.findings import unpaid_after_exclusion
from responsible_gaming.models import Case
from wallet.ledger import wallet_of
from wallet.models import Payment

_STAFF = {
    "compliance": ("Compliance", "Carmen Ardley"),
    "compliance2": ("Compliance", "Colm Brannock"),
    "support": ("Support", "Sunita Averill"),
    "finance": ("Finance", "Freya Calloway"),
    "finance2": ("Finance", "Femi Dalgleish"),
    "operator": ("Operator", "Oskar Elling"),
    "auditor": ("Auditor", "Astrid Farrow"),
}
_LEFT_OPEN = timedelta(days=9)


def plan_staff(world: World, cast: dict[str, Person], ordinary: list[Person]) -> None:
    world.on(250, 9, _hire, world)
    for day in (215, 214, *range(DAYS - 3, 6, -4), 5, 3, 2, 1):
        world.on(day, 7, _morning, world)
    world.on(40, 11, _call, world, cast["calmed"])
    world.on(14, 11, _take_note, world, cast["night"])
    world.on(35, 6, _void_a_freed_prisoner, world, ordinary[1])
    world.on(18, 9, _goodwill, world, ordinary[2], approved=True)
    world.on(1, 9, _goodwill, world, ordinary[5], approved=False)
    world.on(2, 6, ordinary[7].play_until_imprisoned)
    world.on(1, 23, _suspend_and_think_again, world, ordinary[20])


def sweep() -> None:
    tasks.remind()
    tasks.send_notices()
    tasks.look_for_markers()


def _hire(world: World) -> None:
    for handle, (role, name) in _STAFF.items():
        email, (first_name, last_name) = f"{handle}@example.com", name.split()
        world.staff[handle] = staff.add_member(
            actor=None,
            email=email,
            first_name=first_name,
            last_name=last_name,
            password=world.password_for(role, email),
            roles=[role],
        )


def _morning(world: World) -> None:
    now, carmen = world.clock.now, world.staff["compliance"]
    for payment in Payment.objects.filter(status=Payment.Status.PENDING, kind="withdrawal"):
        cashier.pay_withdrawal(actor=world.staff["finance"], payment=payment)
    sweep()
    for case in Case.objects.filter(closed_at=None).exclude(
        markers__raised_at__gt=now - _LEFT_OPEN
    ):
        if not unpaid_after_exclusion(case.player, now):
            outcome = "on_break" if cases.is_true_of(case, "on_break") else "no_concern"
            note = "Read their file and their recent sessions. Nothing more to do for now."
            interventions.close_case(actor=carmen, case=case, outcome=outcome, note=note)


def _call(world: World, person: Person) -> None:
    colm, player = world.staff["compliance2"], person.player
    tasks.look_for_markers()
    summary = (
        "Asked about the run of deposits. They had not noticed the total, and agreed to a cap."
    )
    contacts.log_contact(actor=colm, player=player, channel="phone", summary=summary)
    interventions.set_cap(
        actor=colm,
        player=player,
        kind="deposit",
        period="month",
        cap=200 * UNIT,
        reason="As agreed",
    )
    for case in player.cases.filter(closed_at=None):
        interventions.close_case(actor=colm, case=case, outcome="limited", note=summary)


def _take_note(world: World, person: Person) -> None:
    text = "Wrote in about a withdrawal. Mentioned that she works night shifts."
    contacts.add_note(actor=world.staff["support"], player=person.player, text=text)


def _void_a_freed_prisoner(world: World, person: Person) -> None:
    if not (round := person.play_until_imprisoned()):
        raise CannotDo("The demo's player never met a zero. Please run it again on an empty site.")
    while wallet_of(person.player).on_table:
        world.clock.wait(20)
        person.bet("french", [])
    reason = "The player's page had lost its connection as the bet was sent."
    void = proposals.propose_void(actor=world.staff["finance"], round=round, reason=reason)
    proposals.approve(actor=world.staff["finance2"], proposal=void)


def _goodwill(world: World, person: Person, *, approved: bool) -> None:
    credit = proposals.propose_adjustment(
        actor=world.staff["finance2"],
        player=person.player,
        amount=10 * UNIT,
        reason="Goodwill, after a slow answer from support.",
    )
    if approved:
        proposals.approve(actor=world.staff["finance"], proposal=credit)


def _suspend_and_think_again(world: World, person: Person) -> None:
    colm, player = world.staff["compliance2"], person.player
    interventions.suspend(
        actor=colm, player=player, reason="A relative says that it is not theirs."
    )
    world.clock.wait(1800)
    reason = "Spoke to the player, and saw their papers. The account is their own."
    interventions.propose_end_of_suspension(actor=colm, player=player, reason=reason)
