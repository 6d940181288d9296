"""Compliance's reviews, checks and caps for everyone, in every state that the desk can show."""

from datetime import timedelta

from backoffice import checks, interventions, proposals
from backoffice.demo.people import Person
from backoffice.demo.players import join
from backoffice.demo.world import World
from backoffice.limits import reviews, site_caps
from backoffice.models import CapProposal
from casino.money import UNIT

_PASSPORT = "Passport, on a video call."


def plan_oversight(world: World, cast: dict[str, Person], ordinary: list[Person]) -> None:
    _plan_reviews(world, cast, ordinary)
    _plan_checks(world, cast, ordinary)
    _plan_changes(world, ordinary)
    world.on(2, 12.5, _take_case, world, cast["marathon"])
    monthly = {"kind": "deposit", "period": "month"}
    world.on(60, 10, _cap, world, 4000, "The board’s ceiling.", group="everyone", **monthly)
    world.on(31, 10, _cap, world, 5000, "The board has raised it.", group="everyone", **monthly)
    world.on(30, 10, _approve_cap, world)
    world.on(20, 10, _cap, world, 3000, "Until we know them.", group="unchecked", **monthly)
    young = {"group": "under_age", "under_age": 25, "kind": "loss", "period": "week"}
    world.on(1, 10, _cap, world, 150, "Two young players lost heavily this week.", **young)
    world.on(1, 16, _cap, world, 250, "150 is below what most of them chose.", **young)


def come_close_to_a_limit(person: Person) -> None:
    """For today, since the use of any earlier day may have been reset."""
    person.set_limit("deposit", "day", 50)
    person.deposit(45)


def _plan_reviews(world: World, cast: dict[str, Person], ordinary: list[Person]) -> None:
    world.on(70, 12, _review, world, ordinary[0], "deposit", "month", 60)
    for person in ordinary[3:13:3]:
        world.on(25, 12, _review, world, person, "loss", "week", 180)
    note = "A second increase within two weeks, and three refused deposits."
    world.on(1, 22, _review, world, cast["pusher"], "deposit", "week", 14, "contact", note)
    note = "No limit of their own, and one very long session."
    world.on(3, 12, _review, world, cast["marathon"], "time", "day", 90, "cap", note, 120)


def _plan_checks(world: World, cast: dict[str, Person], ordinary: list[Person]) -> None:
    for person in ordinary[:9]:
        world.on(80, 12, _check, world, person, "identity", "passed", _PASSPORT, 1500)
    world.on(80, 12, _check, world, ordinary[9], "identity", "passed", "Driving licence.", 75)
    world.on(80, 12, _check, world, ordinary[10], "identity", "passed", "Identity card.", 95)
    world.on(12, 12, _check, world, ordinary[11], "identity", "failed", "An unreadable photo.")
    world.on(39, 12, _check, world, cast["calmed"], "funds", "passed", "Three payslips.", 365)
    world.on(2, 12, _change_name, world, ordinary[4], "Winterbourne")
    child = join(world, 12, "Robin Pascoe", 19)
    for day in (11, 8):
        world.on(day, 16, child.play, 30, 2)
    seen = "A parent called, and showed a birth certificate. They are 16."
    world.on(2, 15, _check, world, child, "identity", "under_age", seen)


def _plan_changes(world: World, ordinary: list[Person]) -> None:
    """The kinds of change and of break that the regulator's page counts, and no other story has."""
    careful, eager, tired, away, doubted = (ordinary[n] for n in (27, 30, 33, 36, 42))
    world.on(28, 9, careful.set_limit, "wager", "week", 800)
    world.on(14, 9, careful.set_limit, "wager", "week", 500)
    world.on(22, 9, eager.set_limit, "loss", "week", 900)
    world.on(22, 15, _decline_increase, world, eager)
    world.on(27, 23, tired.time_out, 24)
    world.on(1, 23.5, away.time_out, 42 * 24)
    world.on(26, 7.5, _suspend_for_an_hour, world, doubted)


def _decline_increase(world: World, person: Person) -> None:
    interventions.decline_increase(
        actor=world.staff["compliance"],
        limit=person.player.limits.get(kind="loss", period="week"),
        reason="Please write to us before a rise as large as this.",
    )


def _suspend_for_an_hour(world: World, person: Person) -> None:
    terms = {"actor": world.staff["compliance"], "player": person.player}
    interventions.suspend(**terms, reason="They think that someone else knows their password.")
    world.clock.wait(3600)
    end = interventions.propose_end_of_suspension(**terms, reason="They have a new password.")
    proposals.approve(actor=world.staff["compliance2"], proposal=end)


def _take_case(world: World, person: Person) -> None:
    officer = world.staff["compliance"]
    for case in person.player.cases.filter(closed_at=None):
        interventions.assign_case(actor=officer, case=case, assignee=officer)


def _review(
    world: World,
    person: Person,
    kind: str,
    period: str,
    days: int,
    decision: str = "fine",
    note: str = "",
    cap: int | None = None,
) -> None:
    reviews.review(
        actor=world.staff["compliance"],
        player=person.player,
        kind=kind,
        period=period,
        decision=decision,
        note=note,
        cap=cap,
        next_on=world.clock.now.date() + timedelta(days=days),
    )


def _check(world: World, person: Person, kind: str, result: str, seen: str, days: int = 0) -> None:
    checks.record_check(
        actor=world.staff["compliance2"],
        player=person.player,
        kind=kind,
        result=result,
        seen=seen,
        valid_until=world.clock.now.date() + timedelta(days=days) if days else None,
    )


def _change_name(world: World, person: Person, last_name: str) -> None:
    interventions.correct_identity(
        actor=world.staff["compliance"],
        player=person.player,
        first_name=person.player.first_name,
        last_name=last_name,
        date_of_birth=person.born,
        reason="They have married.",
    )


def _cap(
    world: World,
    amount: int,
    reason: str,
    *,
    group: str,
    kind: str,
    period: str,
    under_age: int = 0,
) -> None:
    site_caps.set_cap(
        actor=world.staff["compliance2"],
        group=group,
        under_age=under_age,
        kind=kind,
        period=period,
        amount=amount * UNIT,
        reason=reason,
    )


def _approve_cap(world: World) -> None:
    site_caps.approve(actor=world.staff["compliance"], proposal=CapProposal.objects.get())
