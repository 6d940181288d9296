"""Imports in real processes and threads: two at once, and one that is killed halfway."""

import subprocess

import pytest

from backoffice.audit.run import run_audit
from backoffice.bank import lines
from backoffice.bank.books import unfinished_imports
from casino.models import Site
from tests.support.clients import at_once
from tests.support.players import balance, deposit, make_player, make_staff
from tests.support.processes import FAIRWHEEL, site_environment, wait_for
from tests.support.statements import Entry, camt, entry_for, imported, mt940
from wallet.bank import importing, uploads
from wallet.models import BankLine, BankReturn
from wallet.refusals import CannotSettle


@pytest.fixture
def player(transactional_db, settings):
    settings.CASHIER = "bank"
    Site.objects.update(cashier="bank")
    return make_player()


@pytest.mark.slow
def test_a_killed_import_is_finished_by_two_at_once_in_two_formats(player, tmp_path):
    entries = [entry_for(deposit(player, 100)) for _ in range(200)]
    (file := tmp_path / "day.xml").write_bytes(camt(*entries))
    environment = site_environment(FAIRWHEEL_CASHIER="bank")
    with subprocess.Popen([*FAIRWHEEL, "import-statement", file], env=environment) as process:
        wait_for(lambda: BankLine.objects.exists() or process.poll() is not None)
        process.kill()
    assert 0 < balance(player) == 100 * BankLine.objects.count() < 20_000
    assert unfinished_imports().exists()

    def run(content):
        upload = importing.new_import(name="again", content=content, actor=None)
        importing.import_statements(upload, uploads.statements_of(content, None), None)

    at_once([lambda: run(file.read_bytes()), lambda: run(mt940(*entries))])

    assert (balance(player), BankLine.objects.count()) == (20_000, 200)
    assert (list(unfinished_imports()), run_audit().faults) == ([], [])


def test_a_line_that_two_people_decide_at_once_is_credited_or_sent_back(player):
    announced, finance = deposit(player, 1000), make_staff("Finance")
    imported(camt(Entry(1000)))

    def attempt(decide, **more):
        try:
            return bool(decide(actor=finance, line=BankLine.objects.get(), reason="Mine", **more))
        except CannotSettle:
            return False

    done = at_once(
        [lambda: attempt(lines.match, deposit=announced), lambda: attempt(lines.send_back)]
    )

    assert sorted(done) == [False, True]
    assert balance(player) + 1000 * BankReturn.objects.count() == 1000
