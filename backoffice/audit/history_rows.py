"""Reading a player's transfers and receipts, which is most of what the audit reads.

Rows wait as the database gave them, and become models one by one: thousands of models at once
would keep the garbage collector busy.
"""

import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain
from operator import itemgetter

from backoffice.audit.records import Play, Window, by_player, plays_in
from casino.sql import GIVEN_IDS, Row, columns_of, record_from, rows
from fairness.models import Receipt, Round, SharedSpin
from wallet.models import Transfer

PAGE = 1000

# Each row begins with its player and its number.
_TRANSFERS = f"SELECT h.player_id, h.number, {columns_of(Transfer, 'h')} FROM wallet_transfer h"  # noqa: S608
_RECEIPTS = f"""
    SELECT h.player_id, h.number, {columns_of(Receipt, "h")}, {columns_of(Round, "r")}
    FROM fairness_receipt h LEFT JOIN fairness_round r ON r.receipt_id = h.id
"""  # noqa: S608
_OF_SEVERAL = f" WHERE h.player_id IN ({GIVEN_IDS})"
_A_PAGE = " WHERE h.player_id = %s AND h.number > %s AND h.number <= %s ORDER BY h.number LIMIT %s"

_ROUND = 2 + len(Receipt._meta.concrete_fields)
"""Where a round's columns begin, with its id."""
_AT = {field.column: at for at, field in enumerate(Round._meta.concrete_fields, _ROUND)}
_play_in = itemgetter(*map(_AT.__getitem__, ("player_id", "played_at", "staked", "returned", "id")))


@dataclass(frozen=True)
class LongHistory:
    """Read a page at a time, up to these numbers."""

    player_id: int
    transfer_count: int
    receipt_count: int

    def transfers(self) -> Iterator[Transfer]:
        return _transfers(chain.from_iterable(self._pages(_TRANSFERS, self.transfer_count)))

    def receipts(self) -> Iterator[Receipt]:
        for page in self._pages(_RECEIPTS, self.receipt_count):
            yield from _receipts(page, _spins_in(page))

    def plays(self) -> Iterator[Play]:
        own = Round.objects.filter(player=self.player_id, receipt__number__lte=self.receipt_count)
        return plays_in(own, Window(None, None))

    def _pages(self, select: str, last: int) -> Iterator[list[Row]]:
        after = -1
        while after < last and (page := rows(select + _A_PAGE, self.player_id, after, last, PAGE)):
            yield page
            after = page[-1][1]


@dataclass(frozen=True)
class ShortHistory:
    """Read at once with other players', where a query of its own would cost more than its rows."""

    transfer_rows: list[Row]
    receipt_rows: list[Row]
    spins: Mapping[int, SharedSpin]

    def last_transfer(self) -> Transfer | None:
        return next(_transfers(self.transfer_rows[-1:]), None)

    def transfers(self) -> Iterator[Transfer]:
        return _transfers(self.transfer_rows)

    def receipts(self) -> Iterator[Receipt]:
        return _receipts(self.receipt_rows, self.spins)

    def plays(self) -> Iterator[Play]:
        played = (_play_in(row) for row in self.receipt_rows if row[_ROUND])
        for player, moment, staked, returned, id in sorted(played, key=itemgetter(1)):
            yield player, moment, staked, returned, str(id)


def short_histories(ids: list[int]) -> dict[int, ShortHistory]:
    """By player's id."""
    found = [rows(select + _OF_SEVERAL, json.dumps(ids)) for select in (_TRANSFERS, _RECEIPTS)]
    (transfers, receipts), spins = map(_in_order, found), _spins_in(found[1])
    return {id: ShortHistory(transfers[id], receipts[id], spins) for id in ids}


def _in_order(found: list[Row]) -> dict[int, list[Row]]:
    """By player, and then by number. Sorting here is quicker than in the database."""
    return by_player(sorted(found, key=itemgetter(1)), itemgetter(0))


def _transfers(found: Iterable[Row]) -> Iterator[Transfer]:
    return (record_from(Transfer, row[2:]) for row in found)


def _receipts(found: Iterable[Row], spins: Mapping[int, SharedSpin]) -> Iterator[Receipt]:
    """Each with its round, and that with its shared spin."""
    for row in found:
        receipt = record_from(Receipt, row[2:_ROUND])
        round = record_from(Round, row[_ROUND:]) if row[_ROUND] else None
        Receipt.round.related.set_cached_value(receipt, round)
        if round:
            spin = None if round.spin_id is None else spins[round.spin_id]
            Round.spin.field.set_cached_value(round, spin)
        yield receipt


def _spins_in(receipt_rows: list[Row]) -> dict[int, SharedSpin]:
    ids = {row[_AT["spin_id"]] for row in receipt_rows} - {None}
    return SharedSpin.objects.select_related("chain").in_bulk(ids)
