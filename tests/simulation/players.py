"""A player with several tabs, who plays into their limits and at last takes a break."""

import itertools
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from ipaddress import ip_address
from random import Random

import httpx

from tests.simulation.network import Request
from tests.simulation.payouts import ACCOUNTS_EACH, account_of
from tests.support.sites import PASSWORD, sign_up_form, visitor

TABS = 3
PATIENCE = 20
SPOTS = ["0", "17", "36", "17-20", "16-17-19-20", "dozen-2", "red", "odd"]
PERIODS = ["day", "week", "month"]
HEADROOM = {"deposit": 40_000, "wager": 30_000, "loss": 8_000}
BREAKS = [{"kind": "time_out", "hours": 24}, {"kind": "self_exclusion", "months": 6}]


class Player:
    def __init__(self, number, network, *, seed, is_by_bank=False):
        self.is_by_bank = is_by_bank
        self.number, self.network, self.seed = number, network, seed
        self.requests, self._keys = [], itertools.count()
        self.email = f"player{number}@example.com"
        self.headers = {"X-Forwarded-For": str(ip_address("127.1.0.0") + number)}

    def sign_up(self):
        """Whether it worked. Birth dates differ, so that nobody resembles a player on a break."""
        born = date(1940, 1, 1) + timedelta(days=self.number % 20_000)
        port = Random(self.seed).choice(self.network.ports)
        with visitor(f"http://127.0.0.1:{port}", headers=self.headers) as http:
            try:
                http.get("/accounts/signup/")
                form = sign_up_form(f"player{self.number}", born.isoformat())
                form["csrfmiddlewaretoken"] = http.cookies.get("csrftoken", "")
                is_in = http.post("/accounts/signup/", data=form).status_code == 302
            except httpx.TransportError:
                is_in = False
            if not is_in:
                time.sleep(0.5)
                return False
            self.headers["Cookie"] = "; ".join(map("=".join, http.cookies.items()))
            self.headers["X-CSRFToken"] = http.cookies["csrftoken"]
        return True

    def play(self):
        with ThreadPoolExecutor(TABS) as tabs:
            list(tabs.map(self._play_in_a_tab, range(TABS)))

    def _play_in_a_tab(self, tab):
        chance = Random(f"{self.seed}/{tab}")
        mix = {self.spin: 70, self.deposit: 10, self.withdraw: 3, self.rotate: 7, self.limit: 10}
        plan = chance.choices([*mix], [*mix.values()], k=chance.randint(10, 40))
        if tab == 0:
            plan[-3:-3] = [self.take_a_break]
            plan[1:1] = [self.withdraw] * self.is_by_bank
        for step, action in enumerate([self.deposit, *plan]):
            # A generator for each step, so that retries do not change what is asked next.
            action(Random(f"{self.seed}/{tab}/{step}"))
            if step == 0 and self.is_by_bank:
                self._wait_for_money(Random(f"{self.seed}/{tab}/waiting"))

    def _wait_for_money(self, chance):
        """A transfer arrives with the next statement."""
        for _ in range(PATIENCE):
            looks = self._ask(chance, "look", "GET", "wallet/").accepted
            if any(look.body["balance"] for look in looks) or self.network.stop.wait(2):
                return

    def spin(self, chance):
        spots = chance.sample(SPOTS, chance.randint(1, 4))
        bets = [{"spot": spot, "stake": 200 * chance.randint(3, 5)} for spot in spots]
        table = chance.choice(["european", "french"])
        self._ask(chance, "spin", "POST", f"tables/{table}/spins/", {"bets": bets})

    def deposit(self, chance):
        amount = 100 * chance.randint(50, 200)
        self._ask(chance, "deposit", "POST", "wallet/deposits/", {"amount": amount})

    def withdraw(self, chance):
        if self.is_by_bank:
            iban = account_of(self.number, chance.randrange(ACCOUNTS_EACH))
            body = {"holder": "Pat", "iban": iban, "password": PASSWORD}
            self._ask(chance, "account", "PUT", "wallet/payout-account/", body)
        amount = 100 * chance.randint(1, 200)
        self._ask(chance, "withdrawal", "POST", "wallet/withdrawals/", {"amount": amount})

    def rotate(self, chance):
        for seeds in self._ask(chance, "look", "GET", "seeds/").accepted[:1]:
            body = {"next_server_seed_hash": seeds.body["next_server_seed_hash"]}
            body["client_seed"] = chance.randbytes(8).hex()
            self._ask(chance, "rotation", "POST", "seeds/rotate/", body)

    def limit(self, chance):
        """Lower, raise or remove one, and try to confirm an increase before its time."""
        kind = chance.choice([*HEADROOM])
        path = f"limits/{kind}/{chance.choice(PERIODS)}/"
        amount = None if chance.random() < 0.1 else round(HEADROOM[kind] * chance.uniform(0.5, 4))
        answers = self._ask(chance, "limit", "PUT", path, {"amount": amount}).accepted
        if answers and answers[0].body["pending"]:
            self._ask(chance, "confirmation", "POST", f"{path}confirm/", {})

    def take_a_break(self, chance):
        self._ask(chance, "break", "POST", "breaks/", chance.choice(BREAKS))

    def _ask(self, chance, kind, method, path, body=None):
        request = Request(kind, method, path, body, key=f"{kind}-{next(self._keys)}")
        self.requests.append(request)
        self.network.deliver(request, self.headers, chance)
        return request
