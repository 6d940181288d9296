"""The register's rows: every limit or cap in force on an open account.

A large site has tens of thousands, so a row is a light object and not a model, and holds at first
only what two tables give. `figures` adds the rest to those rows that need it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import QuerySet

from backoffice.models import LimitReview
from casino.models import Player
from casino.models.player import age
from casino.money import Cents
from casino.sql import among_ids
from responsible_gaming.models import Check, Limit, Marker, SiteCap
from responsible_gaming.models.limits import lowest
from responsible_gaming.periods import day_of
from responsible_gaming.site_caps import Binding, binding, caps_in_force

Key = tuple[int, str, str]
"""A player's id, a kind and a period."""
Person = tuple[int, int, Binding]
"""A player's id, their age, and the caps for everyone that bind them."""


@dataclass(slots=True, eq=False)
class Row:
    player_id: int
    kind: str
    period: str
    age: int
    site_cap: SiteCap | None = None
    amount: int | None = None
    own_cap: int | None = None
    wanted: int | None = None
    is_pending: bool = False
    # From here on, `figures` fills them in.
    used: int = 0
    net: Cents = 0
    deposited: Cents = 0
    changed_at: datetime | None = None
    next_review_on: date | None = None
    review: LimitReview | None = None
    awaits_contact: bool = False
    markers: Sequence[Marker] = ()
    player: Player | None = None

    @property
    def key(self) -> Key:
        return self.player_id, self.kind, self.period

    @property
    def cap(self) -> int | None:
        """The lower of the player's cap and those for everyone."""
        return lowest(self.own_cap, self.site_cap.amount) if self.site_cap else self.own_cap

    @property
    def in_force(self) -> int | None:
        return lowest(self.amount, self.cap)

    @property
    def percent(self) -> int | None:
        return percent_used(self.used, self.in_force)

    @property
    def limit(self) -> Limit:
        """Unsaved, for its wording."""
        limit = Limit(kind=self.kind, period=self.period, amount=self.amount, cap=self.own_cap)
        limit.site_cap = self.site_cap
        return limit


def percent_used(used: int, most: int | None) -> int | None:
    """Rounded down. A limit of zero is used up, and a win uses none of a loss limit."""
    if most is None:
        return None
    return max(0, used) * 100 // most if most else 100


def open_accounts() -> QuerySet[Player]:
    return Player.objects.filter(is_staff=False, closed_at=None)


def rows_in_force(players: QuerySet[Player], now: datetime) -> list[Row]:
    people = {id: (years, caps) for id, years, caps in _people(players, now)}
    stored = _set_limits().filter(player__in=players)
    terms = ("player", "kind", "period", "amount", "cap", "wanted", "confirm_until")
    rows: dict[Key, Row] = {}
    for id, kind, period, amount, cap, wanted, until in stored.values_list(*terms):
        if id in people:  # unless they signed up between the two queries
            years, caps = people[id]
            site_cap, is_pending = caps.get((kind, period)), until is not None and now < until
            row = Row(id, kind, period, years, site_cap, amount, cap, wanted, is_pending)
            rows[id, kind, period] = row
    return [*rows.values()] + [
        Row(id, kind, period, years, site_cap)
        for id, (years, caps) in people.items()
        for (kind, period), site_cap in caps.items()
        if (id, kind, period) not in rows
    ]


def rows_without_limit(
    players: QuerySet[Player], now: datetime, *, kind: str = "", period: str = ""
) -> list[Row]:
    """A row for each player with no limit or cap of their own, or none of that kind and period.

    It stands for the limit that they lack: the monthly deposit limit, unless another is named.
    """
    named = {name: value for name, value in (("kind", kind), ("period", period)) if value}
    without = players.exclude(pk__in=_set_limits().filter(**named).values("player"))
    kind, period = kind or "deposit", period or "month"
    return [
        Row(id, kind, period, years, caps.get((kind, period)))
        for id, years, caps in _people(without, now)
    ]


def rows_for(keys: Sequence[Key], now: datetime) -> list[Row]:
    """In the order given, whether or not a limit is set. Closed accounts are left out."""
    players = open_accounts().filter(pk__in=among_ids(id for id, _, _ in keys))
    ages = {id: years for id, years, _ in _people(players, now)}
    found = {row.key: row for row in rows_in_force(players, now)}
    return [found.get(key) or Row(*key, ages[key[0]]) for key in keys if key[0] in ages]


def _set_limits() -> QuerySet[Limit]:
    return Limit.objects.exclude(amount=None, cap=None)


def _people(players: QuerySet[Player], now: datetime) -> Iterator[Person]:
    return people_under(caps_in_force(now), players, now)


def people_under(caps: list[SiteCap], players: QuerySet[Player], now: datetime) -> Iterator[Person]:
    """Which of these caps bind each player. All of one age and standing share the answer."""
    today = day_of(now)
    valid = Check.objects.valid(now).filter(kind=Check.Kind.IDENTITY)
    checked = set(valid.values_list("player", flat=True))
    known: dict[bool, dict[int, Binding]] = defaultdict(dict)
    for id, born in players.values_list("pk", "date_of_birth"):
        years, alike = age(born or today, on=today), known[id in checked]
        if years not in alike:
            alike[years] = binding(caps, born=born, is_checked=id in checked, on=today)
        yield id, years, alike[years]
