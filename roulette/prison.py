"""Stakes that wait on a table under the en prison rule."""

from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet

from casino.lock import locked
from casino.models import Player
from casino.sql import Read, first_row, records_in
from casino.sweeps import for_each
from fairness import receipts
from fairness.models import Receipt, Round
from roulette import sql
from roulette.models import Prisoner, Table
from roulette.rules.settlement import Settled, ZeroRule
from wallet import corrections


def reads(player: Player) -> list[Read]:
    """What `waiting_at` reads, for `casino.sql.batched`."""
    return [(sql.WAITING_PRISONERS, player.pk)]


def waiting_at(table: Table, player: Player) -> list[Prisoner]:
    """The player's prisoners at that table, oldest first."""
    if table.zero_rule != ZeroRule.EN_PRISON:
        return []
    (found,) = first_row(sql.WAITING_PRISONERS, player.pk) or (None,)
    here = (each for each in records_in(Prisoner, found) if each.table_id == table.pk)
    return sorted(here, key=lambda each: each.pk)


def imprison(table: Table, round: Round, bets: Sequence[Settled]) -> None:
    prisoners = [
        Prisoner(
            player=round.player,
            table=table,
            round=round,
            spot=bet.spot.id,
            stake=bet.stake,
            depth=bet.depth,
        )
        for bet in bets
        if bet.depth
    ]
    if prisoners:
        Prisoner.objects.bulk_create(prisoners)


def apply_verdicts(prisoners: Sequence[Prisoner], verdicts: Sequence[Settled]) -> None:
    for prisoner, verdict in zip(prisoners, verdicts, strict=True):
        prisoner.depth = verdict.depth
        if not verdict.depth:
            prisoner.status = Prisoner.Status(verdict.outcome)
    if prisoners:
        Prisoner.objects.bulk_update(prisoners, ["depth", "status"])


def refund_prisoners(*, player: Player, reason: str, **where: Any) -> None:
    """Give back the player's waiting prisoners, whole and with a receipt."""
    with locked(player):
        if prisoners := _remove(
            _waiting().filter(player=player, **where), Prisoner.Status.REFUNDED
        ):
            receipt = receipts.issue(
                player, Receipt.Type.REFUND, prisoners=prisoners, reason=reason
            )
            amount = sum(prisoner["stake"] for prisoner in prisoners)
            corrections.refund(player=player, amount=amount, reference=f"receipt-{receipt.number}")


def refund_at_retired_tables() -> None:
    """A sweep does this, and not the retiring itself, so that a spin in flight strands none."""
    retired = list(Table.objects.filter(status=Table.Status.RETIRED))
    for_each(
        Player.objects.filter(pk__in=_waiting().filter(table__in=retired).values("player")),
        lambda player: refund_prisoners(
            player=player, reason="table_retired", table__status=Table.Status.RETIRED
        ),
    )


def remove_for_void(round: Round) -> list[dict[str, Any]]:
    """Take the round's waiting prisoners off the table, and list them for the receipt."""
    return _remove(_waiting().filter(round=round), Prisoner.Status.VOIDED)


def _waiting() -> QuerySet[Prisoner]:
    return Prisoner.objects.filter(status=Prisoner.Status.WAITING)


def _remove(found: QuerySet[Prisoner], status: Prisoner.Status) -> list[dict[str, Any]]:
    prisoners = list(found)
    Prisoner.objects.filter(pk__in=[each.pk for each in prisoners]).update(status=status, depth=0)
    return [prisoner.as_json() for prisoner in prisoners]
