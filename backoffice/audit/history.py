"""A player's receipts, by the verifier that players use, and the rows that they vouch for."""

import json
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from cryptography.exceptions import InvalidTag

from backoffice.audit.books import Books, Kind
from backoffice.audit.report import Fault
from backoffice.audit.snapshot import Snapshot
from casino import keys
from fairness import signing
from fairness.draw import commitment, draw
from fairness.models import Receipt, Round, SeedPair
from fairness.rounds import facts_of
from fairness.verifier.check import HistoryCheck
from fairness.verifier.fields import Fields
from fairness.verifier.keys import Keyring
from roulette.rules.bets import Bet
from roulette.rules.settlement import ZeroRule, settle_bet
from roulette.rules.spots import SPOTS
from roulette.verifier.payouts import RoulettePayouts

Payload = dict[str, Any]
Prisoners = dict[tuple[str, str], tuple[int, int]]
"""Stake and depth, by round and spot."""

_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
_ROUNDS = (Receipt.Type.ROUND, Receipt.Type.SHARED_ROUND)
_PAIR_FACTS = ("server_seed_hash", "client_seed", "client_seed_by", "next_server_seed_hash")


class _OwnKeyring(Keyring):
    """Ed25519 gives a text the same signature each time, and signing is quicker than verifying."""

    def check(self, receipt: Fields) -> None:
        if signing.sign(receipt.text("payload")) != receipt.unchecked():
            super().check(receipt)


def check_history(snapshot: Snapshot, books: Books) -> Iterator[Fault]:
    verifier = HistoryCheck(_OwnKeyring(signing.public_keys()), RoulettePayouts())
    for chain in snapshot.chains:
        verifier.add_chain(chain.as_json())
    waiting: Prisoners = {}
    for receipt in snapshot.receipts():
        if payload := verifier.add(receipt.as_json()):
            with suppress(*_UNREADABLE):  # the verifier names a receipt that cannot be read
                yield from _compare_rows(receipt, payload.unchecked(), books)
                _account_for(receipt, payload.unchecked(), books, waiting)
    for pair in snapshot.pairs:
        yield from _check_pair(pair)
        if pair.revealed_at is None and (secret := _unsealed(pair.sealed_server_seed)):
            verifier.add_active_seed(secret)
    player = f"player {snapshot.player.pk}"
    for fault in verifier.report().faults:
        yield Fault(f"{fault.place} of {player}", fault.message)

    stored = {(str(p.round_id), p.spot): (p.stake, p.depth) for p in snapshot.prisoners}
    for round, spot in sorted(stored.keys() | waiting.keys()):
        if stored.get((round, spot)) != waiting.get((round, spot)):
            yield Fault(f"Prisoner on {spot} from round {round}", "It differs from the receipts.")
    if sum(stake for stake, _ in waiting.values()) != snapshot.wallet.on_table:
        yield Fault(f"The wallet of {player}", "Its money on tables is not its waiting prisoners.")


def check_round(round: Round) -> list[str]:
    """What is wrong with one round, for a dispute. The answer never shows a secret seed."""
    problems = []
    receipt, pair = round.receipt, round.seeds
    if signing.sign(receipt.payload) != receipt.as_json():
        problems.append("Its receipt does not carry the site's signature.")
    elif problem := _differences(round, json.loads(receipt.payload)):
        problems.append(problem)
    seed = pair.server_seed or _unsealed(round.pair.sealed_server_seed if round.pair else "")
    if commitment(seed) != pair.server_seed_hash:
        problems.append("Its server seed is not the one that was committed to.")
    elif draw(seed, pair.client_seed or "", round.nonce) != round.number:
        problems.append("Its seeds and nonce give another number.")
    for line in round.bets:
        bet = Bet(SPOTS[line["spot"]], line["stake"])
        if settle_bet(bet, round.number, ZeroRule(round.zero_rule)).returned != line["returned"]:
            problems.append(f"The bet on {bet.spot.label} was not paid by the rules.")
    return problems


def _compare_rows(receipt: Receipt, payload: Payload, books: Books) -> Iterator[Fault]:
    if receipt.type != payload["type"]:
        yield Fault(str(receipt), "Its type is not the one that was signed.")
    if payload["type"] in _ROUNDS:
        name = f"Round {payload['id']}"
        if not (round := getattr(receipt, "round", None)) or round.player_id != receipt.player_id:
            yield Fault(name, "It has a receipt, but is missing from the player's rounds.")
        elif problem := _differences(round, payload):
            yield Fault(name, problem)
        elif round.balance != books.balance_at(round.played_at):
            yield Fault(name, "Its balance is not the ledger's.")
    elif payload["type"] == Receipt.Type.VOID:
        void = getattr(receipt, "void", None)
        signed = (payload["round"], payload["amount"], payload["shortfall"], _time(payload))
        if not void or (str(void.round_id), void.amount, void.shortfall, void.at) != signed:
            yield Fault(f"Void of round {payload['round']}", "It differs from its receipt.")


def _differences(round: Round, payload: Payload) -> str | None:
    names = [name for name, value in facts_of(round).items() if value != payload[name]]
    if round.played_at != _time(payload):
        names.append("time")
    return f"It differs from its signed receipt in: {', '.join(names)}." if names else None


def _account_for(receipt: Receipt, payload: Payload, books: Books, waiting: Prisoners) -> None:
    """Tell the books what the receipt says was moved, and follow its prisoners."""
    at, type = _time(payload), payload["type"]
    if type == Receipt.Type.DROPPED_SLIP:
        return
    kept = 0
    for line in payload.get("prisoners", []):
        if line.get("outcome") == "held":
            waiting[line["round"], line["spot"]] = line["stake"], line["depth"]
        else:
            waiting.pop((line["round"], line["spot"]), None)
            kept -= line["stake"]
    for line in payload.get("bets", []):
        if line["outcome"] == "imprisoned":
            waiting[payload["id"], line["spot"]] = line["stake"], 1
            kept += line["stake"]

    if type in _ROUNDS:
        name, staked, returned = f"Round {payload['id']}", payload["staked"], payload["returned"]
        books.account_for(name, at, Kind.STAKE, balance=-staked, table=staked)
        books.account_for(name, at, Kind.HOUSE, table=kept + returned - staked)
        books.account_for(name, at, Kind.RETURN, balance=returned, table=-returned)
    elif type == Receipt.Type.REFUND:
        books.account_for(receipt, at, Kind.REFUND, balance=-kept, table=kept)
    elif type == Receipt.Type.VOID:
        name = f"Void of round {payload['round']}"
        books.account_for(name, at, Kind.VOID, balance=payload["amount"], table=kept)


def _check_pair(pair: SeedPair) -> Iterator[Fault]:
    with suppress(*_UNREADABLE):
        payload = json.loads(pair.receipt.payload)
        if any(getattr(pair, name) != payload[name] for name in _PAIR_FACTS):
            yield Fault(str(pair), "It differs from its signed receipt.")
    promises = {pair.server_seed_hash: pair.server_seed or _unsealed(pair.sealed_server_seed)}
    if pair.revealed_at is None:
        promises[pair.next_server_seed_hash] = _unsealed(pair.sealed_next_server_seed)
    if any(commitment(seed) != promised for promised, seed in promises.items()):
        yield Fault(str(pair), "A server seed is not the one that was committed to.")


def _unsealed(sealed: str) -> str:
    try:
        return keys.decrypt(sealed, purpose="seeds")
    except (InvalidTag, ValueError):
        return ""


def _time(payload: Payload) -> datetime:
    return datetime.fromisoformat(payload["at"])
