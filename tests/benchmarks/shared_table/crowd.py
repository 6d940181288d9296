"""Players who make the requests of the shared table's page, at the times at which it does."""

import asyncio
import json
import time
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime
from functools import partial
from itertools import starmap
from random import Random
from urllib.parse import urlencode

from django.urls import reverse

from tests.benchmarks.shared_table.client import Connection, Log

STATE = "/api/v1/shared-tables/salon/"
SLIP = f"{STATE}slip/"
POLL = f"{STATE}?totals=last"
SPOTS = [*map(str, range(37)), "17-20", "16-17-19-20", "dozen-2", "red", "black", "odd", "even"]
CHIP = 100

# As in static/roulette/shared/feed.js.
POLL_EVERY, AT_THE_CLOSE = 1, 0.25
REMINDERS = reverse("protection:reminders")
IN_THE_BACKGROUND = {REMINDERS: 10, "/roulette/salon/status/": 15}
"""What else every open table page asks for, and after how many seconds again."""
LANDING = 5
"""Seconds from the close until the page shows the result."""

_JSON = "Content-Type: application/json\r\n"
_FRAGMENT = "Content-Type: application/x-www-form-urlencoded\r\nHX-Request: true\r\n"


@dataclass
class Evening:
    log: Log = field(default_factory=Log)
    margins: list[float] = field(default_factory=list)
    """For each slip that stood, the seconds from its result to the next spin's opening."""
    wrong: int = 0
    """Results that never came, or were not of the slip that was acknowledged."""
    too_late: int = 0
    """Changes that the close overtook."""


def play(port, players, *, spins, betting_seconds, seed):
    """`players` are their cookies."""
    evening = Evening()

    async def everyone():
        crowd = [
            Player(port, cookies, evening, Random(f"{seed}/{number}"), betting_seconds)
            for number, cookies in enumerate(players)
        ]
        await asyncio.gather(*(each.stay_for(spins) for each in crowd))

    asyncio.run(everyone())
    return evening


def _time(text):
    return datetime.fromisoformat(text).timestamp() if text else float("inf")


class Player:
    def __init__(self, port, cookies, evening, chance, betting_seconds):
        # A browser polls on a connection of its own, as that request has no cookie.
        self.feed = Connection(port, evening.log)
        self.another_connection = partial(Connection, port, evening.log, cookies)
        self.seat = self.another_connection()
        self.evening, self.chance, self.betting_seconds = evening, chance, betting_seconds
        self.state, self.has_news = None, asyncio.Event()

    async def stay_for(self, spins):
        await asyncio.sleep(self.chance.uniform(0, POLL_EVERY))
        errands = [self._poll(), *starmap(self._keep_asking, IN_THE_BACKGROUND.items())]
        tasks = [*map(asyncio.create_task, errands)]
        with closing(self.feed), closing(self.seat):
            try:
                await self._until(lambda: self.state)
                last = self.state["spin"]["nonce"] + spins
                while (spin := self.state["spin"])["nonce"] < last:
                    await self._play(spin)
            finally:
                for task in tasks:
                    task.cancel()

    async def _keep_asking(self, path, every):
        await asyncio.sleep(self.chance.uniform(0, every))
        with closing(self.another_connection()) as connection:
            while True:
                await connection.ask("Reminders and status", "GET", path)
                await asyncio.sleep(every)

    async def _poll(self):
        while True:
            left = float("inf")
            if body := await self.feed.ask("Public state", "GET", POLL):
                self.state = json.loads(body)
                self.has_news.set()
                left = max(0, _time(self.state["spin"]["closes_at"]) - time.time())
            at_the_close = left + AT_THE_CLOSE * (0.2 + self.chance.random())
            await asyncio.sleep(at_the_close if left < POLL_EVERY else POLL_EVERY)

    async def _until(self, holds):
        """A table that stops altogether ends the run with a TimeoutError."""
        deadline = time.time() + self.betting_seconds + 60
        while not holds():
            self.has_news.clear()
            await asyncio.wait_for(self.has_news.wait(), deadline - time.time())

    async def _play(self, spin):
        standing = await self._bet(spin)
        await self._until(lambda: self.state["spin"]["nonce"] > spin["nonce"])
        last, next_opening = self.state["last"], _time(self.state["spin"]["opens_at"])
        body = await self.seat.ask("Result", "GET", SLIP)
        if standing:
            round = (body and json.loads(body)["round"]) or {"bets": []}
            played = {bet["spot"]: bet["stake"] for bet in round["bets"]}
            told = round.get("server_seed_hash"), round.get("number"), played
            if told == (spin["server_seed_hash"], last["number"], standing):
                self.evening.margins.append(next_opening - time.time())
            else:
                self.evening.wrong += 1
        await asyncio.sleep(_time(last["closed_at"]) + LANDING - time.time())
        if time.time() > next_opening:
            await self.seat.ask("Seat, after a late landing", "GET", SLIP)
        await self.seat.ask("Reminders and status", "GET", REMINDERS)

    async def _bet(self, spin):
        """Put down two to six chips, one at a time, and give the stakes that stood."""
        start, stakes, standing = max(time.time(), _time(spin["opens_at"])), {}, {}
        count = self.chance.randint(2, 6)
        moments = sorted(self.chance.uniform(0, self.betting_seconds - 1) for _ in range(count))
        for version, moment in enumerate(moments, start=1):
            await asyncio.sleep(start + moment - time.time())
            now = self.state["spin"]
            if now["nonce"] != spin["nonce"] or time.time() > _time(now["closes_at"]):
                break
            spot = self.chance.choice(SPOTS)
            before = ",".join(f"{each}:{stake}" for each, stake in stakes.items())
            edit = urlencode({"slip": before, "edit": f"place {spot} {CHIP}"}).encode()
            await self.seat.ask("Layout", "POST", "/roulette/salon/slip/", edit, _FRAGMENT)
            stakes = stakes | {spot: stakes.get(spot, 0) + CHIP}
            if await self._put(spin, stakes, version):
                if not standing:  # the page asks at once, to count itself in
                    with closing(Connection(self.feed.port, self.evening.log)) as another:
                        await another.ask("Public state", "GET", POLL)
                standing = stakes
        return standing

    async def _put(self, spin, stakes, version):
        bets = [{"spot": spot, "stake": stake} for spot, stake in stakes.items()]
        slip = {"bets": bets, "server_seed_hash": spin["server_seed_hash"], "version": version}
        answer = await self.seat.ask(
            "Slip", "PUT", SLIP, json.dumps(slip).encode(), _JSON, or_refused_as="no_more_bets"
        )
        self.evening.too_late += answer is None
        return answer
