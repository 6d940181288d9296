"""One run. The seed fixes what is asked and what is broken; the timing is the machine's."""

import itertools
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from random import Random

from tests.simulation import checks, faults, shared
from tests.simulation.bank import Bank
from tests.simulation.deployment import deployed
from tests.simulation.network import Network
from tests.simulation.players import Player
from tests.simulation.records import Records, read_records
from tests.support.processes import fairwheel

SHOWN = 20


@dataclass
class Outcome:
    players: list[Player]
    records: dict[str, Records]
    faults: Counter
    mishaps: Counter
    violations: list[str]
    bank: Counter

    @property
    def answers(self):
        requests = (request for player in self.players for request in player.requests)
        return Counter(request.refusal or request.kind for request in requests if request.answers)

    @property
    def slips(self):
        return Counter(slip.status for each in self.records.values() for slip in each.slips)

    def summary(self):
        def listed(counts):
            return ", ".join(f"{name} {count:,}" for name, count in counts.most_common())

        return "\n".join(
            [
                f"Players:  {len(self.players):,}",
                f"Answers:  {listed(self.answers)}",
                f"Slips:    {listed(self.slips)}",
                f"Network:  {listed(self.mishaps)}",
                f"Faults:   {listed(self.faults)}",
                *([f"Bank:     {listed(self.bank)}"] if self.bank else []),
                *self.violations[:SHOWN],
                f"Violations: {len(self.violations):,}",
            ]
        )


def simulate(*, database, seconds, seed, players, with_faults=True, cashier="play", **settings):
    with deployed(database, cashier=cashier, **settings) as site:
        stop, everyone = threading.Event(), []
        network = Network([server.port for server in site.servers], stop)
        bank = Bank(site.settings, Random(f"{seed}/bank")) if cashier == "bank" else None

        kinds = [Player] * players + [shared.Regular] * (shared.SEATS if with_faults else 0)
        shared.shorten_the_countdown(site)

        def fill_a_seat(seat, kind):
            for number in itertools.count(seat, len(kinds)):
                if stop.is_set():
                    return
                player = kind(number, network, seed=f"{seed}/{number}", is_by_bank=bool(bank))
                if player.sign_up():
                    everyone.append(player)
                    player.play()

        with ThreadPoolExecutor(len(kinds) + 1) as threads:
            seats = [threads.submit(fill_a_seat, *seat) for seat in enumerate(kinds)]
            seats += [threads.submit(bank.work, stop)] if bank else []
            try:
                faults.let_play_go_on(network)
                caused = Counter()
                if with_faults:
                    shared.play_without_celery_and_redis(site, Random(seed))
                    if site.postgres:  # SQLite has no clock to compare with
                        faults.play_beside_a_wrong_clock(site, network)
                        caused["clock ahead"] += 1
                    caused += faults.cause(site, network, Random(seed), seconds=seconds)
            finally:
                stop.set()
        for seat in seats:
            seat.result()

        of_the_bank = list(bank.close_the_day()) if bank else []
        site.wait_for_a_sweep()
        shared.wait_for_the_last_ball(site)
        crashes = site.stop() + site.lost_mail()
        records = read_records(site.settings)
        violations = [
            f"{player.email}: {violation}"
            for player in everyone
            for violation in checks.violations(player.requests, records[player.email])
        ]
        if (audit := fairwheel("audit", timeout=3600, **site.settings)).returncode:
            violations += [f"audit: {line}" for line in (audit.stdout + audit.stderr).splitlines()]
        violations += of_the_bank + crashes
        imports = bank.counts if bank else Counter()
        return Outcome(everyone, records, caused, network.mishaps, violations, imports)
