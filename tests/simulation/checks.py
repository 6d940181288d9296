"""What must hold between what one player was told and what the database has."""

import hashlib
import hmac
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from uuid import UUID

from tests.simulation import shared

_BREAKS = {"timed_out", "self_excluded"}
EXPECTED_REFUSALS = {
    "spin": {*_BREAKS, "insufficient_funds", "loss_limit", "wager_limit"},
    "slip": {*_BREAKS, "insufficient_funds", "loss_limit", "wager_limit", "no_more_bets"},
    "deposit": {*_BREAKS, "deposit_limit"},
    "withdrawal": {"insufficient_funds"},
    "rotation": {"seeds_changed"},
    "limit": _BREAKS,
    "confirmation": {*_BREAKS, "cooling_off", "nothing_pending"},
}
_FAILED_SIGN_INS = 5
_FAILURES_KEPT = timedelta(minutes=5 + 1)  # a request may wait a minute to be counted
_CLOCKS_DIFFER = timedelta(seconds=1)
_PERIOD_OF = {
    "day": lambda day: day,
    "week": lambda day: day - timedelta(days=day.weekday()),
    "month": lambda day: day.replace(day=1),
}


def violations(requests, records):
    for check in (answers, exactly_once, balance, seeds, limits, breaks, shared.violations):
        yield from check(requests, records)


def answers(requests, records):
    for request in requests:
        for status, body, at in request.answers:
            expected = EXPECTED_REFUSALS.get(request.kind, ())
            if request.kind == "account" and _passwords_sent(requests, at) > _FAILED_SIGN_INS:
                expected = {"throttled"}
            if status >= 300 and body["code"] not in expected:
                yield f"{request.key} was answered {status} {body}"
        if request.kind == "confirmation" and request.accepted:
            yield f"{request.key} raised a limit without the wait"


def _passwords_sent(requests, by):
    """Each counts as a failure while it is checked, and stays one if a fault cuts in."""
    sent = (at for each in requests if each.kind == "account" for at in each.sent_at)
    return sum(by - _FAILURES_KEPT <= at <= by for at in sent)


def exactly_once(requests, records):
    stored = defaultdict(list)
    for record in _private(records) + records.payments:
        stored[record.key].append(record)
    for request in requests:
        if request.kind not in ("spin", "deposit", "withdrawal"):
            continue
        found = stored.pop(request.key, [])
        if len(found) > 1:
            yield f"{request.key} was carried out {len(found)} times"
        elif request.accepted and not found:
            yield f"{request.key} was acknowledged, and is lost"
        elif found and not (request.accepted or request.in_doubt):
            yield f"{request.key} was refused, and yet carried out"
        elif not all(_agrees(found[0], request, answer.body) for answer in request.accepted):
            yield f"{request.key} is stored otherwise than it was asked or answered"
        elif any(found[0].at > answer.at + _CLOCKS_DIFFER for answer in request.accepted):
            yield f"{request.key} is dated ahead"
    for key in stored:
        yield f"{key} is stored, and was never asked for"


def _agrees(record, request, answer):
    if UUID(record.id) != UUID(answer["id"]):
        return False
    if request.kind != "spin":
        return (record.kind, record.amount) == (request.kind, request.body["amount"])
    told = [answer[name] for name in ("number", "nonce", "server_seed_hash", "returned")]
    asked = sum(bet["stake"] for bet in request.body["bets"])
    stored = [record.number, record.nonce, record.seed_hash, record.returned, record.staked]
    return stored == [*told, asked]


def balance(requests, records):
    due = sum(round.returned - round.staked for round in records.rounds)
    due += sum(payment.amount for payment in _credited(records))
    due -= sum(payment.amount for payment in records.payments if payment.kind == "withdrawal")
    due += sum(transfer.amount for transfer in records.transfers if transfer.kind == "refund")
    last = max(records.transfers, key=lambda transfer: transfer.number, default=None)
    if (held := last.balance_after if last else 0) != due:
        yield f"the balance is {held}, and rounds and payments come to {due}"


def seeds(requests, records):
    played = defaultdict(list)
    for round in _private(records):
        played[round.seed_hash].append(round)
    for seed_hash, rounds in played.items():
        if [round.nonce for round in rounds] != [*range(len(rounds))]:
            yield f"the nonces of {seed_hash} have a gap or a repeat"
    retired = {seed.seed_hash for seed in records.seeds if seed.revealed_at}
    for _, answer in _accepted(requests, "rotation"):
        revealed = answer.body["revealed"]
        seed_hash = hashlib.sha256(revealed["server_seed"].encode()).hexdigest()
        if seed_hash not in retired or len(played[seed_hash]) != revealed["rounds"]:
            yield f"{seed_hash} stayed in play after it was revealed"
        for round in played[seed_hash]:
            message = f"{revealed['client_seed']}:{round.nonce}:0"
            digest = hmac.digest(revealed["server_seed"].encode(), message.encode(), "sha256")
            if round.number != int.from_bytes(digest[:4]) * 37 >> 32:
                yield f"{round.key} has a number that its seeds do not give"


def limits(requests, records):
    """No increase can be confirmed within a run, so a limit once in force bounds all after it."""
    uses = {
        "deposit": [(p, p.amount, p.amount) for p in _credited(records)],
        "wager": [(r, r.staked, r.staked) for r in records.rounds],
        "loss": [(r, r.staked, r.staked - r.returned) for r in records.rounds],
    }
    for request, answer in _accepted(requests, "limit"):
        _, kind, period, _ = request.path.split("/")
        bounds = [each for each in (request.body["amount"], answer.body["amount"]) if each]
        used = defaultdict(int)
        for record, at_risk, counted in uses[kind]:
            start = _PERIOD_OF[period](record.at.astimezone(UTC).date())
            if bounds and record.at > answer.at and used[start] + at_risk > min(bounds):
                yield f"{record.key} passed the {period}'s {kind} limit of {min(bounds)}"
            used[start] += counted


def breaks(requests, records):
    deposits = [payment for payment in records.payments if payment.kind == "deposit"]
    for _, answer in _accepted(requests, "break"):
        began = datetime.fromisoformat(answer.body["started_at"])
        since = began if began.microsecond else answer.at  # it may be cut to whole seconds
        for record in records.rounds + deposits:
            if record.at > since:
                yield f"{record.key} was carried out during a break"
        for transfer in records.transfers:
            if transfer.kind == "deposit" and transfer.at > since:
                yield f"transfer {transfer.number} credited a deposit during a break"


def _private(records):
    return [round for round in records.rounds if round.slip_version is None]


def _credited(records):
    return [p for p in records.payments if (p.kind, p.status) == ("deposit", "completed")]


def _accepted(requests, kind):
    return [(each, answer) for each in requests if each.kind == kind for answer in each.accepted]
