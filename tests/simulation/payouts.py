"""Money out: two rounds of Finance run at once, one is killed, and the bank pays their files."""

import subprocess
import sys
import time
from collections import Counter
from decimal import Decimal
from xml.etree import ElementTree

from stdnum import iban as ibans

from tests.support.processes import site_environment
from tests.support.sites import query

ACCOUNTS_EACH = 3


def account_of(player_number, which):
    national = f"{player_number:016}{which:02}"
    return f"DE{ibans.calc_check_digits(f'DE00{national}')}{national}"


class Payouts:
    def __init__(self, site, chance, inbox):
        self.site, self.chance, self.inbox = site, chance, inbox
        self.files, self.transfers, self.counts, self.problems = {}, [], Counter(), []
        inbox.mkdir()

    def run_finance(self, *, with_a_kill):
        both = [self._start() for _ in range(1 + with_a_kill)]
        if with_a_kill:
            both[0].stdout.readline()
            time.sleep(self.chance.uniform(0, 0.1))
            both[0].kill()
        for process in both:
            complaint = process.communicate()[1]
            self.counts["payout runs killed" if process.returncode < 0 else "payout runs"] += 1
            is_an_outage = with_a_kill and "OperationalError" in complaint
            if process.returncode > 0 and not is_an_outage:
                self.problems.append(f"Finance's round crashed: {complaint[-300:]}")

    def pay_new_files(self):
        """Each new transfer's reference and cents. A bank pays a message id only once."""
        known = len(self.transfers)
        for path in self.inbox.glob("*.xml"):
            content = path.read_bytes()
            path.unlink()
            root = ElementTree.fromstring(content)
            if (id := root.findtext(".//{*}MsgId")) not in self.files:
                self.counts["batches"] += 1
                for each in root.iterfind(".//{*}CdtTrfTxInf"):
                    names = ("EndToEndId", "InstdAmt", "IBAN")
                    reference, amount, iban = (each.findtext(f".//{{*}}{name}") for name in names)
                    self.transfers.append((reference, int(Decimal(amount) * 100), iban))
            if self.files.setdefault(id, content) != content:
                self.problems.append(f"{id} was another file at its second download")
        return [(reference, cents) for reference, cents, _ in self.transfers[known:]]

    def violations(self):
        yield from self.problems
        for reference, cents, email, has_account in query(
            self.site,
            "SELECT w.reference, w.amount, p.email, "
            "EXISTS (SELECT 1 FROM wallet_payoutaccount a WHERE a.player_id = p.id) "
            "FROM wallet_payment w JOIN casino_player p ON p.id = w.player_id "
            "WHERE w.kind = 'withdrawal'",
        ):
            number = int(email.removeprefix("player").partition("@")[0])
            own = [(reference, cents, account_of(number, n)) for n in range(ACCOUNTS_EACH)]
            paid = [each for each in self.transfers if each[0] == reference]
            if len(paid) != bool(has_account) or any(each not in own for each in paid):
                yield f"{reference} of {cents} for {email} was paid as {paid}"

    def _start(self):
        return subprocess.Popen(
            [sys.executable, "-m", "tests.simulation.finance", self.inbox],
            env=site_environment(**self.site),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
