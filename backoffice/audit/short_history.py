"""Several players' whole histories at once, where a query for each would cost more than its rows.

They wait as the database gave them. Made into models, so many would keep the collector busy.
"""

import json
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter

from backoffice.audit.records import Play
from casino.sql import GIVEN_IDS, Row, columns_of, record_from, rows
from fairness.models import Receipt, Round, SharedSpin
from wallet.models import Transfer

_TRANSFERS = f"""
    SELECT t.player_id, t.number, {columns_of(Transfer, "t")}
    FROM wallet_transfer t WHERE t.player_id IN ({GIVEN_IDS})
"""  # noqa: S608
_RECEIPTS = f"""
    SELECT s.player_id, s.number, {columns_of(Receipt, "s")}, {columns_of(Round, "r")}
    FROM fairness_receipt s LEFT JOIN fairness_round r ON r.receipt_id = s.id
    WHERE s.player_id IN ({GIVEN_IDS})
"""  # noqa: S608

_ROUND = 2 + len(Receipt._meta.concrete_fields)
"""Where a round's columns begin, with its id."""
_ROUND_COLUMNS = [field.column for field in Round._meta.concrete_fields]
_play_in = itemgetter(
    *(
        _ROUND + _ROUND_COLUMNS.index(name)
        for name in ("player_id", "played_at", "staked", "returned", "id")
    )
)


@dataclass(frozen=True)
class ShortHistory:
    transfer_rows: list[Row]
    receipt_rows: list[Row]
    spins: dict[int, SharedSpin]

    def last_transfer(self) -> Transfer | None:
        return record_from(Transfer, self.transfer_rows[-1][2:]) if self.transfer_rows else None

    def transfers(self) -> Iterator[Transfer]:
        return (record_from(Transfer, row[2:]) for row in self.transfer_rows)

    def receipts(self) -> Iterator[Receipt]:
        """Each with its round, and that with its shared spin."""
        for row in self.receipt_rows:
            receipt = record_from(Receipt, row[2:_ROUND])
            round = record_from(Round, row[_ROUND:]) if row[_ROUND] else None
            Receipt.round.related.set_cached_value(receipt, round)
            if round:
                spin = None if round.spin_id is None else self.spins[round.spin_id]
                Round.spin.field.set_cached_value(round, spin)
            yield receipt

    def plays(self) -> Iterator[Play]:
        played = (_play_in(row) for row in self.receipt_rows if row[_ROUND])
        for player, moment, staked, returned, id in sorted(played, key=itemgetter(1)):
            yield player, moment, staked, returned, str(id)


def short_histories(ids: list[int]) -> dict[int, ShortHistory]:
    """By player's id."""
    transfers, receipts = (
        _by_player(rows(sql, json.dumps(ids))) for sql in (_TRANSFERS, _RECEIPTS)
    )
    spin_of = itemgetter(_ROUND + _ROUND_COLUMNS.index("spin_id"))
    played_in = {spin_of(row) for own in receipts.values() for row in own} - {None}
    spins = SharedSpin.objects.select_related("chain").in_bulk(played_in)
    return {id: ShortHistory(transfers[id], receipts[id], spins) for id in ids}


def _by_player(found: list[Row]) -> dict[int, list[Row]]:
    """Each row begins with its player and number. Sorting here is quicker than in the database."""
    grouped = defaultdict(list)
    for row in sorted(found, key=itemgetter(1)):
        grouped[row[0]].append(row)
    return grouped
