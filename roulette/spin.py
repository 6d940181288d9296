"""The spin: the one way in which a bet becomes a round, for the page and the API alike."""

from collections.abc import Sequence
from typing import Any

from casino.idempotency import checked_key
from casino.lock import locked
from casino.models import Player
from casino.monitoring import metrics
from casino.refusals import KeyReused
from casino.sql import Read, batched
from fairness import rounds
from fairness.models import Round
from roulette import prison, tables
from roulette.models import Prisoner
from roulette.quotes import accepted_bets
from roulette.rules.bets import Entry, RuleBroken, expand, total
from roulette.rules.settlement import Settled, returned, settle_bet, settle_prisoner
from roulette.shared.refusals import SharedTable
from wallet import wagers

GAME = "roulette"


def spin(
    *,
    player: Player,
    slug: str,
    entries: Sequence[Entry],
    key: str,
    server_seed_hash: str | None = None,
) -> Round:
    key = checked_key(key)
    with locked(player), batched(*_reads(player, slug, key)):
        table = tables.find_table(slug)
        if earlier := rounds.round_with_key(player, key):
            return _replay(earlier, slug, entries)
        if table.is_shared:
            raise SharedTable

        seat = wagers.take_seat(player)
        prisoners = prison.waiting_at(table, player)
        bets = accepted_bets(table, entries, may_be_empty=bool(prisoners))
        turn = rounds.next_turn(player, expected_hash=server_seed_hash)
        wager = seat.stake(total(bets))

        # Every refusal is above this line: none can depend on the number, and none uses a nonce.
        number = turn.draw()
        zero_rule = table.rules.zero_rule
        results = [settle_bet(bet, number, zero_rule) for bet in bets]
        verdicts = [settle_prisoner(each.bet, each.depth, number) for each in prisoners]
        paid = returned(results + verdicts)
        held = sum(each.stake for each in results + verdicts if each.depth)

        wallet = wager.settle(
            returned=paid,
            kept_on_table=held - sum(each.stake for each in prisoners),
            reference=turn.round_id,
        )
        round = rounds.record(
            turn,
            key=key,
            balance=wallet.balance,
            game=GAME,
            table=table.slug,
            zero_rule=table.zero_rule,
            number=number,
            bets=[bet_line(result) for result in results],
            prisoners=list(map(_prisoner_line, prisoners, verdicts)),
            staked=wager.staked,
            returned=paid,
        )
        prison.apply_verdicts(prisoners, verdicts)
        prison.imprison(table, round, results)
        metrics.count_spin(table.slug)
        return round


def _reads(player: Player, slug: str, key: str) -> list[Read]:
    return (
        tables.reads(slug) + prison.reads(player) + rounds.reads(player, key) + wagers.reads(player)
    )


def _replay(earlier: Round, slug: str, entries: Sequence[Entry]) -> Round:
    try:
        asked = {bet.spot.id: bet.stake for bet in expand(entries)}
    except RuleBroken:
        raise KeyReused from None
    if slug != earlier.table or asked != {bet["spot"]: bet["stake"] for bet in earlier.bets}:
        raise KeyReused
    return earlier


def bet_line(bet: Settled) -> dict[str, Any]:
    """A settled bet, as a round and its receipt list it."""
    return {
        "spot": bet.spot.id,
        "stake": bet.stake,
        "returned": bet.returned,
        "outcome": bet.outcome.value,
    }


def _prisoner_line(prisoner: Prisoner, verdict: Settled) -> dict[str, Any]:
    return {"round": str(prisoner.round_id), **bet_line(verdict), "depth": verdict.depth}
