"""The register as a CSV file."""

from collections.abc import Iterator
from datetime import datetime

from backoffice.limits import figures
from backoffice.limits.register import Row
from backoffice.limits.selection import Selection
from backoffice.models import Right
from backoffice.roles import require
from casino import audit_log, spreadsheets
from casino.models import Player
from casino.money import as_decimal
from responsible_gaming.records import quantity_cell

HEADER = (
    *("email", "name", "age", "kind", "period", "amount", "cap", "in_force", "set_by"),
    *("used", "percent_used", "pending", "pending_amount", "changed"),
    *("deposited_30_days", "net_30_days", "markers", "reviewed", "decision", "next_review"),
)


def export(*, actor: Player, selection: Selection, now: datetime) -> Iterator[spreadsheets.Row]:
    """The rows under `HEADER`. Amounts are money in decimals, or minutes for `time`."""
    require(actor, Right.READ_LIMITS)
    rows = selection.rows(now)
    figures.add_all(rows, now)
    asked = {name: value for name, value in vars(selection).items() if value}
    if asked.pop("q", None):  # a name or an address, which erasure could not take out of the log
        asked["searched"] = True
    audit_log.record(actor=actor, action="limits_exported", after={"rows": len(rows), **asked})
    return map(_cells, rows)


def _cells(row: Row) -> spreadsheets.Row:
    wanted, review = row.wanted if row.is_pending else None, row.review
    amounts = (row.amount, row.cap, row.in_force, row.used, wanted)
    *terms, used, pending = (quantity_cell(row.kind, each) for each in amounts)
    return (
        *(row.player and row.player.email, str(row.player), row.age, row.kind, row.period),
        *(*terms, None if row.in_force is None else row.limit.set_by, used, row.percent),
        *("yes" if row.is_pending else "no", pending, row.changed_at),
        *(as_decimal(row.deposited), as_decimal(row.net)),
        "; ".join(marker.kind for marker in row.markers),
        *((review.at, review.decision, review.next_on) if review else (None, None, None)),
    )
