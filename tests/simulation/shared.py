"""Players at the shared table, and what must hold of their slips."""

import hashlib
import hmac
import itertools
import json
import time
from collections import defaultdict
from datetime import datetime
from random import Random

from tests.simulation import faults
from tests.simulation.players import SPOTS, Player
from tests.support.processes import wait_for
from tests.support.sites import query

SEATS = 2
MOST_CHANGES = 15
STATE = "shared-tables/salon/"
SLIP = f"{STATE}slip/"


class Regular(Player):
    """Changes their slip, does other things during the countdown, and at last takes a break."""

    def play(self):
        self.versions = itertools.count(1)
        self.deposit(Random(f"{self.seed}/deposit"))
        for step in range(Random(self.seed).randint(3, 6)):
            self._bet_on_a_spin(Random(f"{self.seed}/{step}"))
        chance = Random(f"{self.seed}/last")
        if spin_hash := self._open_spin(chance):
            self.put_down(chance, spin_hash)
        self.take_a_break(chance)

    def put_down(self, chance, spin_hash):
        spots = chance.sample(SPOTS, chance.choice([0, 1, 2, 2, 3, 3]))
        slip = {"server_seed_hash": spin_hash, "version": next(self.versions)}
        slip["bets"] = [{"spot": spot, "stake": 100 * chance.randint(1, 5)} for spot in spots]
        self._ask(chance, "slip", "PUT", SLIP, slip)

    def _bet_on_a_spin(self, chance):
        """The changes go on until the state shows the close, so the last ones race it."""
        spin_hash = self._open_spin(chance)
        others = [self.deposit, self.deposit, self.withdraw, self.limit, self.spin]
        for _ in range(MOST_CHANGES if spin_hash else 0):
            if self._state(chance).get("server_seed_hash", spin_hash) != spin_hash:
                break
            self.put_down(chance, spin_hash)
            if chance.random() < 0.2:
                chance.choice(others)(chance)
            if self.network.stop.wait(chance.uniform(0.2, 1)):
                return
        if chance.random() < 0.3:  # the number is public, and the slip may not have been played
            self.withdraw(chance)
        self._ask(chance, "result", "GET", SLIP)

    def _open_spin(self, chance):
        """Its hash, once it takes slips. None when the run is over."""
        while not self.network.stop.is_set():
            if spin := self._state(chance):
                opens_at = datetime.fromisoformat(spin["opens_at"]).timestamp()
                self.network.stop.wait(opens_at - time.time())
                return spin["server_seed_hash"]
        return None

    def _state(self, chance):
        """The open spin. It is asked without the cookie, as by the page, and plays no slip."""
        headers, self.headers = self.headers, {"X-Forwarded-For": self.headers["X-Forwarded-For"]}
        answers = self._ask(chance, "look", "GET", STATE).accepted
        self.headers = headers
        return answers[0].body["spin"] if answers else {}


def shorten_the_countdown(site):
    query(site.settings, "UPDATE roulette_table SET betting_seconds = 5 WHERE slug = 'salon'")


def play_without_celery_and_redis(site, chance):
    """Fails unless a slip is put down and played while both are dead."""
    with faults.redis_killed(site, chance), faults.celery_killed(site, chance):
        ((latest,),) = query(site.settings, "SELECT max(placed_at) FROM fairness_slip")
        played = "SELECT 1 FROM fairness_slip WHERE status = 'played'"
        since = f" AND placed_at > '{latest}'" if latest else ""
        wait_for(lambda: query(site.settings, played + since), seconds=180)


def wait_for_the_last_ball(site):
    """Everyone has left, so it is the sweep that closes the spin and plays their slips."""
    waiting = "SELECT 1 FROM fairness_slip WHERE status = 'waiting'"
    wait_for(lambda: not query(site.settings, waiting), seconds=180)


def violations(requests, records):
    sent, rounds = defaultdict(dict), defaultdict(list)
    for request in requests:
        if request.kind == "slip":
            sent[request.body["server_seed_hash"]][request.body["version"]] = request
    for round in records.rounds:
        if round.slip_version is not None:
            rounds[round.seed_hash].append(round)
    for slip in records.slips:
        name = f"the slip for {slip.seed_hash[:12]}"
        problems = [
            *_is_the_last_acknowledged(slip, sent.pop(slip.seed_hash, {})),
            *_ended_once(slip, rounds.pop(slip.seed_hash, [])),
        ]
        yield from (f"{name} {problem}" for problem in problems)
    for spin_hash, versions in sent.items():
        if any(request.accepted for request in versions.values()):
            yield f"the slip for {spin_hash[:12]} was acknowledged, and is lost"
    yield from (f"the round of {spin_hash[:12]} has no slip" for spin_hash in rounds)
    yield from _results(requests, records)


def _is_the_last_acknowledged(slip, versions):
    request = versions.get(slip.version)
    if not (request and (request.accepted or request.in_doubt)):
        yield "stands in a version that was refused, or never sent"
    elif _stakes(request.body["bets"]) != _stakes(slip.bets):
        yield "has other bets than were sent"
    if any(each.accepted and version > slip.version for version, each in versions.items()):
        yield "is older than one that was acknowledged"


def _ended_once(slip, rounds):
    stakes = _stakes(slip.bets)
    is_dropped = slip.status == "dropped" and slip.receipt is not None
    if len(rounds) != (bool(stakes) and not is_dropped):
        yield f"is {slip.status}, and was played {len(rounds)} times"
    for round in rounds:
        if (round.slip_version, round.staked) != (slip.version, sum(stakes.values())):
            yield "was played otherwise than it stood"
        message = f"{slip.client_seed}:{round.nonce}:0".encode()
        digest = hmac.digest(slip.server_seed.encode(), message, "sha256")
        is_committed = hashlib.sha256(slip.server_seed.encode()).hexdigest() == slip.seed_hash
        if not is_committed or round.number != int.from_bytes(digest[:4]) * 37 >> 32:
            yield "was settled by a number that is not its spin's"


def _results(requests, records):
    """A round that was shown and then rolled back would be stored with another id."""
    stored = {round.id.replace("-", "") for round in records.rounds}
    for request in requests:
        for answer in request.accepted if request.kind == "result" else []:
            if (round := answer.body["round"]) and round["id"].replace("-", "") not in stored:
                yield f"round {round['id']} was shown, and is lost"


def _stakes(bets):
    bets = json.loads(bets) if isinstance(bets, str) else bets  # SQLite's
    return {bet["spot"]: bet["stake"] for bet in bets}
