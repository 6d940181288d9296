"""The site's bank: it books what players send, and its statements are imported badly.

They overlap, come in three formats, and are imported two at a time, of which one is killed.
"""

import json
import sqlite3
import subprocess
import time
from collections import Counter
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import psycopg

from tests.simulation.payouts import Payouts
from tests.support import statements
from tests.support.processes import FAIRWHEEL, site_environment
from tests.support.sites import query

DAYS_OVERLAPPING = 3
_ANNOUNCED = (
    "SELECT reference, amount FROM wallet_payment WHERE status = 'pending' AND kind = 'deposit'"
)
_TO_BATCH = (
    "SELECT 1 FROM wallet_payment w JOIN wallet_payoutaccount a ON a.player_id = w.player_id "
    "WHERE w.status = 'pending' AND w.kind = 'withdrawal'"
)
_AWAY = (psycopg.OperationalError, sqlite3.OperationalError)


class Bank:
    def __init__(self, site, chance):
        self.site, self.chance, self.folder = site, chance, Path(site["FAIRWHEEL_DATA_DIR"])
        self.days, self.seen, self.counts, self.crashes = [], set(), Counter(), []
        self.layout = self.folder / "layout.json"
        self.layout.write_text(json.dumps(statements.CSV_LAYOUT))
        self.payouts = Payouts(site, chance, self.folder / "inbox")

    def work(self, stop):
        while not stop.wait(0.5):
            with suppress(*_AWAY):
                if query(self.site, _TO_BATCH):
                    self.payouts.run_finance(with_a_kill=True)
                self._book()
            if self.days:
                self._import_twice_and_kill_one()

    def close_the_day(self):
        """Import everything once more, and yield what is then wrong."""
        self.payouts.run_finance(with_a_kill=False)
        self._book()
        last = self._start_import("all", since=0)
        if complaint := last.communicate()[1]:
            yield f"the last import said: {complaint}"
        yield from self.crashes
        yield from self.payouts.violations()
        self.counts.update(self.payouts.counts)
        booked = Counter((each.amount, each.text.upper()) for day in self.days for each in day)
        lines = query(
            self.site,
            'SELECT l.amount, l."references", d.kind, d.reason FROM wallet_bankline l '
            "JOIN wallet_linedecision d ON d.line_id = l.id",
        )
        self.counts.update(kind for _, _, kind, _ in lines)
        stored = Counter((amount, reference) for amount, reference, _, _ in lines)
        for line in (booked - stored) | (stored - booked):
            yield f"the bank booked {line} {booked[line]} times, and it is stored {stored[line]}"
        settled = Counter(reference for _, reference, kind, _ in lines if kind != "review")
        payments = query(self.site, "SELECT reference, status FROM wallet_payment")
        for reference, status in payments:
            if settled[reference] != (status == "completed"):
                yield f"{reference} is {status}, and {settled[reference]} lines settled it"

    def _book(self):
        """Some deposits are sent twice, and some short. Money goes out only as files say."""
        day, today = [], datetime.now(UTC).date()
        for reference, amount in query(self.site, _ANNOUNCED):
            if reference not in self.seen:
                self.seen.add(reference)
                ways = [[amount], [amount, amount], [amount - 1]]
                sent = self.chance.choices(ways, [8, 1, 1])[0]
                day += [
                    statements.Entry(each, reference.lower(), currency="USD", booked=today)
                    for each in sent
                ]
        day += [
            statements.Entry(-cents, reference, currency="USD", booked=today)
            for reference, cents in self.payouts.pay_new_files()
        ]
        self.days += [day] if day else []

    def _import_twice_and_kill_one(self):
        before = self._imports_begun()
        both = [
            self._start_import(
                name, since=len(self.days) - self.chance.randint(1, DAYS_OVERLAPPING)
            )
            for name in ("doomed", "spared")
        ]
        while both[0].poll() is None and self._imports_begun() == before:
            time.sleep(0.01)
        time.sleep(self.chance.uniform(0, 0.05))
        both[0].kill()
        for process in both:
            complaint = process.communicate()[1]
            self.counts["imports killed" if process.returncode < 0 else "imports"] += 1
            if "Traceback" in complaint and "the database cannot be used" not in complaint:
                self.crashes.append(f"an import crashed: {complaint[-300:]}")

    def _imports_begun(self):
        with suppress(*_AWAY):
            return query(self.site, "SELECT COUNT(*) FROM wallet_statementimport")
        return None

    def _start_import(self, name, *, since):
        since = max(since, 0)
        entries = [each for day in self.days[since:] for each in day]
        opening = sum(each.amount for day in self.days[:since] for each in day)
        file = self.folder / name
        file.write_bytes(
            self.chance.choice(
                [
                    statements.camt(*entries, opening=opening),
                    statements.mt940(*entries, opening=opening),
                    statements.csv(*entries),
                ]
            )
        )
        return subprocess.Popen(
            [*FAIRWHEEL, "import-statement", file, "--layout", self.layout],
            env=site_environment(**self.site),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
