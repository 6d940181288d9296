"""Finding a table, and the five that a new site has."""

from typing import Any

from django.db import connection, transaction
from django.utils.translation import gettext as _

from casino import keys
from casino.money import UNIT
from casino.refusals import NotFound
from casino.sql import Read, first_record
from fairness.models import SharedSpin
from fairness.shared import spins
from roulette import sql
from roulette.models import Table
from roulette.models.tables import USUAL_BETTING_SECONDS
from roulette.rules.settlement import ZeroRule

_STANDARD: dict[str, Any] = {
    "chips": [value * UNIT for value in (1, 5, 10, 25, 100, 500)],
    "default_chip": 1 * UNIT,
    "min_stake": 1 * UNIT,
    "max_inside": 100 * UNIT,
    "max_dozen": 500 * UNIT,
    "max_even_money": 500 * UNIT,
    "max_total": 1000 * UNIT,
}
_FRENCH = _STANDARD | {"max_24": 500 * UNIT}
_SHARED = _STANDARD | {"betting_seconds": USUAL_BETTING_SECONDS}
_LOW_STAKES = _STANDARD | {
    "chips": [10, 50, 1 * UNIT, 5 * UNIT, 25 * UNIT, 50 * UNIT],
    "default_chip": 50,
    "min_stake": 10,
    "max_inside": 10 * UNIT,
    "max_inside_is_per_number": True,
    "max_dozen": 125 * UNIT,
    "max_even_money": 250 * UNIT,
    "allows_conflicts": False,
}


def reads(slug: str) -> list[Read]:
    """What `find_table` reads, for `casino.sql.batched`."""
    return [(sql.TABLE_WITH_SLUG, slug)]


def find_table(slug: str) -> Table:
    if table := first_record(Table, sql.TABLE_WITH_SLUG, slug):
        return table
    raise NotFound(_("There is no such table."))


def find_shared_table(slug: str) -> Table:
    if (table := find_table(slug)).is_shared:
        return table
    raise NotFound(_("There is no such table."))


def unlisted_table(*, slug: str, name: str, betting_seconds: int) -> Table:
    """A shared table with the usual limits that no public list shows, not yet saved."""
    return Table(
        slug=slug, name=name, betting_seconds=betting_seconds, is_listed=False, **_STANDARD
    )


def open_first_tables(**_: Any) -> None:
    """Tables are retired and never deleted, so only a new site has none."""
    needed = {Table._meta.db_table, SharedSpin._meta.db_table}
    if not needed.issubset(connection.introspection.table_names()) or Table.objects.exists():
        return
    keys.create()  # to sign the salon's anchor: `casino` hears of the migration only afterwards
    with transaction.atomic():
        Table.objects.bulk_create(
            [
                Table(slug="european", name="European", **_STANDARD),
                Table(slug="low-stakes", name="Low stakes", **_LOW_STAKES),
                Table(slug="french", name="French", zero_rule=ZeroRule.EN_PRISON, **_FRENCH),
                Table(slug="partage", name="La partage", zero_rule=ZeroRule.LA_PARTAGE, **_FRENCH),
                Table(slug="salon", name="Salon", **_SHARED),
            ]
        )
        spins.start_table("salon")


def shown_names(**_: Any) -> dict[str, str]:
    """Every table's name for the reader, by slug."""
    return {table.slug: table.shown_name for table in Table.objects.only("slug", "name")}
