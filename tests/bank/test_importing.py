"""What each line of a statement does, and that no deposit is credited twice."""

import json
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from backoffice import cashier
from backoffice.audit.bank import check_bank
from casino.models import Site
from tests.support.payouts import iban_of
from tests.support.players import balance, deposit, make_player, withdraw
from tests.support.protection import time_out
from tests.support.statements import (
    CSV_LAYOUT,
    SAMPLES,
    Entry,
    camt,
    csv,
    entry_for,
    imported,
    mt940,
)
from wallet import pending
from wallet.models import BankLine, CsvLayout, HoldRules, StatementImport

FORMATS = pytest.mark.parametrize("write", [camt, mt940, csv])


@FORMATS
def test_each_line_has_its_outcome(write, player):
    paid, short = deposit(player, 5000), deposit(player, 2000)
    pending.confirm_deposit(deposit(player, 1000), received=1000)
    out = withdraw(player, 700)

    outcomes = imported(
        write(
            entry_for(paid),
            entry_for(paid),
            entry_for(short, amount=1999),
            entry_for(out, amount=-701),
            entry_for(out),
            entry_for(out),
            entry_for(out, amount=700),
            entry_for(paid, amount=-5000, is_reversal=True),
            Entry(2000, f"{short.reference} {paid.reference}"),
            Entry(2000, short.reference[:-1] + "0"),
            Entry(-250, "Fees"),
        )
    )

    assert outcomes == [
        *("credited", "review: twice", "review: amount"),
        *("review: amount", "paid", "review: twice", "review: bounced"),
        *("review: reversed", "review: several", "review: no_reference", "ignored"),
    ]
    assert balance(player) == 5000 + 1000 - 700
    assert {each.kind: each.amount for each in player.payments.filter(status="pending")} == {
        "deposit": short.amount,
        "withdrawal": out.amount,  # it came back
    }


def test_a_reference_is_found_as_people_write_it(player):
    ways = (
        str.lower,
        " ".join,
        lambda text: f"{text[:5]}-\n{text[5:]}",
        lambda text: f"Fwd: deposit,ref.{text}thanks",
    )
    payments = [deposit(player, 1000) for _ in ways]

    lines = (entry_for(p, text=way(p.reference)) for p, way in zip(payments, ways, strict=True))

    assert imported(camt(*lines)) == ["credited"] * 4


def test_money_that_the_rules_do_not_allow_waits_with_the_reason(player, clock):
    late = deposit(player, 1000)
    clock.wait(days=5)
    resting = deposit(make_player(), 1000)
    time_out(resting.player)
    clock.wait(days=2, minutes=1)
    foreign = deposit(player, 1000)

    outcomes = imported(
        camt(entry_for(late), entry_for(resting), entry_for(foreign, currency="CHF"))
    )

    assert outcomes == ["review: late", "review: break", "review: currency"]
    assert balance(player) == balance(resting.player) == 0


@FORMATS
@pytest.mark.parametrize("then", [camt, mt940, csv])
def test_overlapping_files_in_any_formats_add_only_what_is_new(write, then, player):
    first, second = entry_for(deposit(player, 1000)), entry_for(deposit(player, 1000))
    rent, fee = Entry(900, "Rent for May"), Entry(-5, "Fee")
    stranger = Entry(900, "Gift", name="Ann Lee", account="DE75512108001245126199")
    imported(write(fee, first, rent))

    outcomes = imported(then(stranger, rent, second, first, rent, first, fee))

    assert outcomes == [
        *("review: no_reference", "duplicate", "credited", "duplicate"),
        *("review: no_reference", "review: twice", "duplicate"),
    ]
    assert set(imported(write(fee, first, first, second, rent, rent, stranger))) == {"duplicate"}
    assert balance(player) == 2000


def test_a_second_transfer_in_a_file_of_its_own_is_told_by_its_day_payer_or_balances(player, clock):
    line = entry_for(deposit(player, 1000))
    morning, afternoon = camt(line, opening=0), camt(line, opening=1000)
    imported(morning)

    assert imported(afternoon) == ["review: twice"]
    assert imported(morning) + imported(afternoon) == ["duplicate"] * 2
    assert imported(mt940(line, line)) == ["duplicate"] * 2
    assert imported(camt(replace(line, account="DE75512108001245126199"))) == ["review: twice"]
    clock.wait(days=1)
    assert imported(camt(Entry(1000, line.text))) == ["review: twice"]


def test_a_statement_that_one_file_holds_twice_counts_once(player):
    statement = mt940(entry_for(deposit(player, 1000)))

    assert imported(statement * 2) == ["credited", "duplicate"]


def test_the_first_line_for_a_payment_settled_by_hand_is_linked_and_moves_nothing(player, finance):
    confirmed, rejected = deposit(player, 1000), deposit(player, 2000)
    cashier.confirm_deposit(actor=finance, payment=confirmed, received=1000)
    cashier.reject_deposit(actor=finance, payment=rejected, sent_back=1900, reason="Short")
    cashier.pay_withdrawal(actor=finance, payment=(out := withdraw(player, 300)))
    lines = entry_for(confirmed), entry_for(rejected, amount=1900), entry_for(out)

    outcomes = imported(camt(*lines, *lines, entry_for(rejected, amount=-1900)))

    assert outcomes == [
        *("duplicate", "duplicate", "paid"),
        *("review: twice", "review: amount", "review: twice", "review: refund"),
    ]
    assert [each.bank_decisions.earliest("pk").kind for each in (confirmed, rejected, out)] == [
        "linked"
    ] * 3
    assert balance(player) == 700


def test_an_old_reference_that_is_used_again_is_not_taken_for_the_old_payment(player, clock):
    pending.confirm_deposit(old := deposit(player, 1000), received=1000)
    clock.wait(days=30)

    assert imported(camt(entry_for(old))) == ["review: twice"]


def command(*arguments):
    printed = StringIO()
    call_command("import-statement", *map(str, arguments), stdout=printed, stderr=StringIO())
    return printed.getvalue()


def test_the_command_prints_each_outcome_and_a_dry_run_changes_nothing(player, tmp_path):
    file, layout = tmp_path / "day.csv", tmp_path / "layout.json"
    file.write_bytes(csv(entry_for(deposit(player, 1250)), Entry(-5, "Fee")))
    layout.write_text(json.dumps(CSV_LAYOUT))
    CsvLayout.objects.create(name="Our bank", layout=CSV_LAYOUT)

    foreseen = command(file, "--layout", layout, "--dry-run", "--json")

    assert (balance(player), StatementImport.objects.count()) == (0, 0)
    assert json.loads(foreseen) == {
        "lines": [
            {"amount": 1250, "currency": "USD", "booked": "2027-01-13", "outcome": "credited"},
            {"amount": -5, "currency": "USD", "booked": "2027-01-13", "outcome": "ignored"},
        ]
    }
    assert command(file, "--layout", layout, "--json") == foreseen
    assert "0 ignored, 2 duplicate." in command(file, "--layout", "Our bank")
    assert balance(player) == 1250


def test_the_command_says_by_how_much_a_statement_does_not_add_up(bank, tmp_path):
    (file := tmp_path / "day.xml").write_bytes(camt(Entry(500), opening=0, closing=475))

    assert "$0.25 below what its lines give" in command(file)


def test_the_command_refuses_a_file_whole_and_with_status_2(player, tmp_path, settings):
    file = tmp_path / "day.xml"
    content = camt(entry_for(deposit(player, 1000)), Entry(5))

    def complaint(*arguments):
        with pytest.raises(CommandError) as caught:
            command(*arguments)
        assert caught.value.returncode == 2
        return str(caught.value)

    assert "No such file" in complaint(file)
    file.write_bytes(content[:-60])
    assert "cut short" in complaint(file)
    file.write_bytes(csv(Entry(5)))
    assert "--layout" in complaint(file)
    assert "not valid JSON" in complaint(file, "--layout", file)
    file.write_bytes(content)
    settings.CASHIER = "play"
    Site.objects.update(cashier="play")
    assert "play money" in complaint(file)
    assert (BankLine.objects.count(), StatementImport.objects.count()) == (0, 0)


@pytest.mark.once
@pytest.mark.slow
def test_every_published_statement_is_imported_whole_and_then_known(bank, tmp_path):
    if not SAMPLES.is_dir():
        pytest.skip("needs the published statements in ../shared")
    layout = tmp_path / "layout.json"

    def outcomes(name):
        lines = json.loads(command(SAMPLES / name, "--layout", layout, "--json"))["lines"]
        return [line["outcome"] for line in lines]

    for name, sample in json.loads((SAMPLES / "expected.json").read_text()).items():
        layout.write_text(json.dumps(sample.get("layout", CSV_LAYOUT)))
        due = ["review" if line["amount"] > 0 else "ignored" for line in sample["lines"]]
        if name == "camt054-v04-ch-postfinance-reversals.xml":
            due = ["duplicate"] * len(due)  # it tells of the transfers of that bank's camt.053

        assert outcomes(name) == due, name
        assert outcomes(name) == ["duplicate"] * len(due), name
    assert list(check_bank()) == []


@pytest.mark.parametrize("has_rules", [False, True])
def test_a_credited_line_takes_few_statements(bank, has_rules):
    HoldRules.objects.create(holds_payouts=has_rules, matches_accounts=has_rules)

    def statements(count):
        players = [make_player() for _ in range(count)]
        file = camt(*(entry_for(deposit(each, 100), account=iban_of(each.pk)) for each in players))
        with CaptureQueriesContext(connection) as queries:
            assert imported(file) == ["credited"] * count
        return len(queries)

    to_preview, to_import = 4, (4 if connection.vendor == "postgresql" else 7) + has_rules
    assert statements(6) - statements(1) <= 5 * (to_preview + to_import)
