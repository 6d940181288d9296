"""What the made-up players do, over 90 days."""

from backoffice.demo.people import Person
from backoffice.demo.world import World

DAYS = 90
ORDINARY = 46

_FIRST_NAMES = (
    "Ada", "Bram", "Cleo", "Dario", "Elin", "Farid", "Greta", "Hugo", "Inès", "Jonas", "Kaia",
    "Luca", "Mina", "Noor", "Otto", "Priya", "Quinn", "Rosa", "Sami", "Tova", "Umar", "Vera",
    "Wim",
)  # fmt: skip
_LAST_NAMES = (
    "Abara", "Bellweather", "Castell", "Dunmore", "Ekdahl", "Ferreira", "Galloway", "Hartigan",
    "Ishida", "Jovanović", "Kestrel", "Lindqvist", "Marchetti", "Nakagawa", "Okonkwo", "Pellerin",
    "Quarrie", "Rautio", "Sandoval", "Thackeray", "Uddin", "Voss", "Whitlock", "Yilmaz", "Zeller",
)  # fmt: skip


def join(world: World, days_ago: int, name: str, age: int, **details: str) -> Person:
    person = Person(world, name, age=age, **details)
    world.on(days_ago, 8, person.sign_up)
    return person


def plan_ordinary_players(world: World) -> list[Person]:
    dice, people = world.dice, []
    for n in range(ORDINARY):
        name = f"{_FIRST_NAMES[n % len(_FIRST_NAMES)]} {_LAST_NAMES[n * 7 % len(_LAST_NAMES)]}"
        joined = DAYS - dice.randint(0, 60) * (n > 12)
        person = join(world, joined, name, dice.randint(21, 70), shown_as="" if n else "A player")
        if n % 3 == 0:
            world.on(joined, 8.1, person.set_limit, "deposit", "month", dice.choice((200, 500)))
            world.on(joined, 8.2, person.set_limit, "loss", "week", dice.choice((100, 150)))
        if n % 8 == 0:
            world.on(joined, 8.3, person.set_limit, "time", "day", 90)
        table = dice.choice(("european", "european", "french", "partage"))
        # The first players take turns, so that no day is empty.
        turns = range(n + 1, DAYS + 1, 13) if n < 13 else dice.sample(range(1, joined + 1), 4)
        for day in turns:
            world.on(day, dice.uniform(10, 21), person.play, dice.randint(10, 40), 1, table=table)
        if n % 4 == 0:
            world.on(dice.randint(2, 20), 22.5, person.rotate_seeds)
        if n % 5 == 4:
            world.on(dice.randint(2, 25), 22.6, person.withdraw_all)
        people.append(person)
    return people


def plan_players_at_risk(world: World) -> dict[str, Person]:
    """By the part that each plays in the staff's work."""
    cast = {
        "chaser": join(world, 80, "Marcus Thorne", 34, shown_as="A player who chases losses"),
        "young": join(world, 40, "Tilda Orrin", 20),
        "calmed": join(world, 85, "Joaquín Belmonte", 47),
        "night": join(world, 60, "Nadia Quill", 39),
        "marathon": join(world, 50, "Piet Aldering", 58),
        "pusher": join(world, 70, "Selma Draycott", 44),
        "hopeful": join(world, 55, "Idris Fenwick", 31),
        "excluded": join(world, 75, "Anneke Strand", 36),
        "unpaid": join(world, 30, "Corin Ashby", 52),
        "resting": join(world, 45, "Lena Moravec", 28),
        "returning": join(world, 240, "Walter Penhale", 61),
        "gone": join(world, 88, "Maren Holt", 41),
    }
    _plan_heavy_play(world, cast)
    _plan_increases(world, cast)
    _plan_breaks(world, cast)
    return cast


def _plan_heavy_play(world: World, cast: dict[str, Person]) -> None:
    for day in range(76, 8, -4):
        world.on(day, 19, cast["chaser"].play, 20, 2)
    for day in (6, 4, 3, 1):
        world.on(day, 19, cast["chaser"].chase, 4, 10)
    for day in (30, 21, 12):
        world.on(day, 20, cast["young"].play, 15, 1)
    for day in (5, 2):
        world.on(day, 20, cast["young"].chase, 4, 8)
    for day in (52, 49, 46, 43, 41):
        world.on(day, 18, cast["calmed"].chase, 4, 5)
    for day in (33, 20, 6):
        world.on(day, 18, cast["calmed"].play, 15, 1)
    for day in (24, 15, 5, 3, 2):
        world.on(day, 1.5, cast["night"].play, 90, 1, table="french", pace=4)
    world.on(20, 15, cast["marathon"].play, 45, 1, pace=3)
    world.on(4, 13, cast["marathon"].play, 220, 1, pace=4)


def _plan_increases(world: World, cast: dict[str, Person]) -> None:
    pusher, hopeful = cast["pusher"], cast["hopeful"]
    world.on(70, 9, pusher.set_limit, "deposit", "week", 100)
    for day in (60, 40, 24, 15, 9, 2):
        world.on(day, 20, pusher.play, 30, 3)
    world.on(12, 21, pusher.set_limit, "deposit", "week", 250)
    world.on(10, 9, pusher.confirm_increase, "deposit", "week")
    for hour in (21, 21.1, 21.2):
        world.on(2, hour, pusher.deposit, 300)
    world.on(1, 21.3, pusher.set_limit, "deposit", "week", 1000)
    world.on(55, 9, hopeful.set_limit, "loss", "month", 50)
    for day in (50, 31, 11):
        world.on(day, 17, hopeful.play, 20, 1)
    world.on(2, 12, hopeful.set_limit, "loss", "month", 75)


def _plan_breaks(world: World, cast: dict[str, Person]) -> None:
    excluded, returning = cast["excluded"], cast["returning"]
    for day in (40, 30, 27):
        world.on(day, 21, excluded.chase, 4, 5)
    world.on(26, 9, excluded.exclude, 12)
    world.on(26, 9.1, excluded.withdraw_all)
    again = join(world, 3, "Aneke Strand", 36, email="anneke.strand+new@example.com")
    again.born = excluded.born
    world.on(3, 8.1, again.deposit, 100)

    world.on(9, 16, cast["unpaid"].play, 30, 2)
    world.on(2, 9, cast["unpaid"].deposit, 80)
    world.on(2, 10, cast["unpaid"].exclude, 6)
    world.on(8, 20, cast["resting"].play, 35, 2)
    world.on(3, 22, cast["resting"].time_out, 7 * 24)
    world.on(2, 21, cast["resting"].deposit, 50)

    for day in (230, 222, 216):
        world.on(day, 20, returning.chase, 4, 4)
    world.on(215, 9, returning.exclude, 6)
    world.on(215, 9.1, returning.withdraw_all)
    world.on(2, 11, returning.ask_to_return)

    world.on(80, 14, cast["gone"].play, 20, 1)
    world.on(64, 10, cast["gone"].close_account)
    twin = join(world, 5, "Karen Holt", 41)
    twin.born = cast["gone"].born
