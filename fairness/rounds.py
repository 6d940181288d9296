"""Drawing a number for a game, and recording the round."""

import uuid
from dataclasses import dataclass, field
from typing import Any

from django.db.models import QuerySet

from casino.lock import locked_time
from casino.models import Player
from casino.money import Cents
from casino.sql import Read, first_row, insert, rows
from fairness import receipts, seeds, sql
from fairness.draw import draw
from fairness.models import Receipt, Round, SeedPair, SharedSpin, Void

Lines = list[dict[str, Any]]


@dataclass(frozen=True)
class Turn:
    """The seeds and nonce of the round about to be played."""

    player: Player
    pair: SeedPair
    nonce: int
    round_id: uuid.UUID = field(default_factory=uuid.uuid4)

    def draw(self) -> int:
        return draw(seeds.secret_of(self.pair), self.pair.client_seed, self.nonce)


def rounds_of(player: Player) -> QuerySet[Round]:
    return player.rounds.select_related("pair", "spin__chain", "receipt", "void")


def voided_among_latest(player: Player, table: str, count: int) -> list[uuid.UUID]:
    """The ids of those that are void, among the player's last few rounds at a table."""
    return [uuid.UUID(str(id)) for (id,) in rows(sql.VOIDED_AMONG_LATEST, player.pk, table, count)]


def reads(player: Player, key: str) -> list[Read]:
    """What `round_with_key`, `next_turn` and `record` read, for `casino.sql.batched`."""
    return [
        (sql.KEY_IS_KNOWN, player.pk, key),
        (sql.ACTIVE_PAIR, player.pk),
        *receipts.reads(player),
    ]


def round_with_key(player: Player, key: str) -> Round | None:
    is_known = first_row(sql.KEY_IS_KNOWN, player.pk, key)
    return rounds_of(player).get(key=key) if is_known else None


def next_turn(player: Player, *, expected_hash: str | None = None) -> Turn:
    """The caller holds the player's lock, so no rotation can come between this and `record`."""
    pair, nonce = seeds.active_pair_and_nonce(player)
    if expected_hash is not None:
        seeds.expect(pair.server_seed_hash, expected_hash)
    return Turn(player, pair, nonce)


def record(turn: Turn, *, key: str, balance: Cents, **result: Any) -> Round:
    """Write the round and its receipt. `result` is the game's part of the receipt."""
    round = Round(
        id=turn.round_id,
        player=turn.player,
        key=key,
        pair=turn.pair,
        nonce=turn.nonce,
        balance=balance,
        **result,
    )
    return write(round)


def write(round: Round) -> Round:
    """Date a new round, sign its receipt and insert both. The caller holds the player's lock."""
    type = Receipt.Type.SHARED_ROUND if round.is_shared else Receipt.Type.ROUND
    round.played_at = locked_time(round.player)
    round.receipt = receipts.issue(round.player, type, **facts_of(round))
    insert([round])
    Round.void.related.set_cached_value(round, None)  # spares a query: a new round has none
    return round


def facts_of(round: Round) -> dict[str, Any]:
    """What a round's receipt says of it."""
    seeds = round.seeds
    facts = {
        "id": str(round.id),
        "game": round.game,
        "table": round.table,
        "zero_rule": round.zero_rule,
        "server_seed_hash": seeds.server_seed_hash,
        "client_seed": seeds.client_seed,
        "nonce": round.nonce,
        "number": round.number,
        "bets": round.bets,
        "prisoners": round.prisoners,
        "staked": round.staked,
        "returned": round.returned,
    }
    if isinstance(seeds, SharedSpin):
        facts |= {
            "anchor": seeds.chain.anchor,
            "server_seed": seeds.server_seed,
            "slip_version": round.slip_version,
        }
    return facts


def mark_void(round: Round, *, amount: Cents, shortfall: Cents, prisoners: Lines) -> Void:
    """Record that staff undid the round. The caller holds the lock, and moves the money."""
    sums = {"amount": amount, "shortfall": shortfall}
    receipt = receipts.issue(
        round.player, Receipt.Type.VOID, round=str(round.id), **sums, prisoners=prisoners
    )
    return Void.objects.create(round=round, at=locked_time(round.player), receipt=receipt, **sums)
