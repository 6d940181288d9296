"""Batches: their files, who may approve them, and that nothing is paid twice or elsewhere."""

import csv
from xml.etree import ElementTree

import pytest
import xmlschema

from backoffice import cashier, proposals
from backoffice.audit import run_audit
from backoffice.bank import lines
from backoffice.erasure import blockers_of
from backoffice.payouts import batches, bounces, waiting
from backoffice.refusals import CannotDo, NeedsSecondPerson
from casino import audit_log
from casino.lock import time_for
from casino.refusals import Forbidden, Refusal
from responsible_gaming.closing import close_account
from tests.bank.test_formats import SAMPLES
from tests.support.clients import at_once
from tests.support.pages import client_for, text_of
from tests.support.payouts import approved_batch, fund, give_account, iban_of, make_batch
from tests.support.players import balance, make_player, make_staff, withdraw
from tests.support.statements import PAYER_IBAN, SITE_IBAN, Entry, camt, entry_for, imported
from wallet.models import BankLine, BatchFile, Payout, PayoutAccount
from wallet.payouts.numbers import sepa_name


def owed_to(amount=2500, **account):
    give_account(player := fund(make_player(), max(amount, 100)), **account)
    return withdraw(player, amount)


def a_return(finance, **entry):
    imported(camt(Entry(700, "No reference", **entry)))
    return lines.send_back(actor=finance, line=BankLine.objects.latest("pk"))


def rows(finance, batch):
    content = batches.download(actor=finance, batch=batch, format="csv").decode("utf-8-sig")
    return list(csv.reader(content.splitlines()))[1:]


def status(owed):
    owed.refresh_from_db()
    return owed.status


def told(owed, kind):
    return owed.player.notices.filter(kind=kind).count()


@pytest.mark.once
@pytest.mark.parametrize("format", ["pain.001.001.03", "pain.001.001.09"])
@pytest.mark.slow
def test_a_file_is_valid_against_the_schema_and_pays_each_once(finance, settings, format):
    if not SAMPLES.exists():
        pytest.skip("The published schemas are not here.")
    settings.CURRENCY = "EUR"
    owed = [
        owed_to(1234_56, holder="Åsa <Øst> & Søn", iban=PAYER_IBAN, bank_code="cobadeffxxx"),
        owed_to(5, holder="Иван Петров", account_number="01234567", bank_code="200000"),
        a_return(finance),
    ]

    content = batches.download(actor=finance, batch=approved_batch(finance, *owed), format=format)

    xmlschema.validate(content.decode(), SAMPLES / "schemas" / f"{format}.xsd")
    root = ElementTree.fromstring(content)
    paths = ("PmtId/{*}EndToEndId", "Amt/{*}InstdAmt", "Cdtr/{*}Nm")
    assert [
        [each.findtext(f"{{*}}{path}") for path in paths]
        + ["".join(each.find("{*}CdtrAcct").itertext()).strip()]
        for each in root.iterfind(".//{*}CdtTrfTxInf")
    ] == [
        [owed[0].reference, "1234.56", "Asa Ost + Son", PAYER_IBAN],
        [owed[2].reference, "7.00", "Jorg Muller", PAYER_IBAN],
        [owed[1].reference, "0.05", "Ivan Petrov", "01234567"],
    ]
    assert [each.text for each in root.iterfind(".//{*}CtrlSum")] == ["1241.61", "1241.56", "0.05"]
    assert [each.text for each in root.iterfind(".//{*}SvcLvl/{*}Cd")] == ["SEPA"]
    assert root.findtext(".//{*}DbtrAcct/{*}Id/{*}IBAN") == SITE_IBAN


@pytest.mark.once
def test_a_name_is_put_in_sepas_characters():
    names = {"Łukasz Weiß": "Lukasz Weiss", "O’Brien": "O'Brien", "/a//b_c": "a b c"}
    assert {name: sepa_name(name) for name in names} == names
    assert sepa_name("ß" * 70) == "s" * 70


def test_it_takes_a_second_person_in_finance_and_then_gives_the_same_file(finance, clock):
    batch = make_batch(finance, owed := owed_to())
    with pytest.raises(CannotDo, match="not approved"):
        rows(finance, batch)
    with pytest.raises(NeedsSecondPerson):
        batches.approve(actor=finance, batch=batch)
    with pytest.raises(Forbidden):
        batches.approve(actor=make_staff("Compliance"), batch=batch)
    give_account(owed.player, holder="A Thief", iban=PAYER_IBAN)

    batches.approve(actor=make_staff("Finance"), batch=batch)

    def files():
        return [batches.download(actor=finance, batch=batch, format=f) for f in BatchFile.Format]

    first, own = files(), iban_of(owed.player_id)
    clock.wait(days=2)
    assert files() == first
    assert all(own.encode() in each and PAYER_IBAN.encode() not in each for each in first)
    assert own[8:] not in str([[*model.objects.values()] for model in (BatchFile, Payout)])
    for path in (f"payoutbatch/{batch.pk}", f"payment/{owed.pk}"):
        assert own in client_for(finance).get(f"/admin/wallet/{path}/").text
        assert own not in client_for(make_staff("Auditor")).get(f"/admin/wallet/{path}/").text


@pytest.mark.database
def test_two_batches_at_once_never_share_a_payout(transactional_db, finance):
    make_batch(finance, owed_to())
    owed = [owed_to(), owed_to(), a_return(finance)]

    def make(order):
        fresh = [type(each).objects.get(pk=each.pk) for each in order]
        try:
            return batches.make(actor=finance, owed=fresh).payouts.count()
        except CannotDo:
            return 0

    assert sorted(at_once([lambda: make(owed), lambda: make(owed[::-1])])) == [0, 3]


def test_what_is_paid_before_approval_is_left_out_and_staff_can_mark_the_rest(finance):
    by_hand, by_statement, rest = owed = [owed_to(), owed_to(), owed_to()]
    batch = make_batch(finance, *owed)
    cashier.pay_withdrawal(actor=finance, payment=by_hand)
    imported(camt(entry_for(by_statement)))

    batches.approve(actor=make_staff("Finance"), batch=batch)

    assert [row[0] for row in rows(finance, batch)] == [rest.reference]
    assert by_hand.payouts.standing().get(batch=None).account == iban_of(by_hand.player_id)
    assert [batches.mark_paid(actor=finance, batch=batch) for _ in range(2)] == [1, 0]
    assert imported(camt(entry_for(rest))) == ["paid"]
    with pytest.raises(CannotDo, match="has had this batch"):
        batches.cancel(actor=finance, batch=batch, reason="A slip")
    assert run_audit().faults == []


def test_a_cancelled_batch_gives_no_file_and_its_payouts_wait_for_another(finance):
    first = approved_batch(finance, owed := owed_to())
    with pytest.raises(CannotDo, match="None of these"):
        make_batch(finance, owed)

    batches.cancel(actor=finance, batch=first, reason="The bank refused the file")

    with pytest.raises(CannotDo, match="cancelled"):
        rows(finance, first)
    assert len(rows(finance, approved_batch(finance, owed))) == 1


def test_what_no_batch_can_take_says_why_and_can_be_paid_by_hand(finance, player):
    bare = withdraw(fund(player, 100), 100)
    a_return(finance, currency="CHF")
    a_return(finance, account="12345678")

    assert sorted(each.obstacle for each in waiting.oldest_first()) == [
        "It is in CHF. Pay it by hand.",
        "The player has given no account.",
        "The statement gave no name and IBAN. Pay it by hand.",
    ]
    assert cashier.pay_withdrawal(actor=finance, payment=bare)


def test_after_a_restore_finance_first_confirms_its_check_against_the_bank(finance):
    old, owed = make_batch(finance, owed_to()), owed_to()
    audit_log.record(actor=None, action="site_restored")
    with pytest.raises(CannotDo, match="restored"):
        make_batch(finance, owed)
    with pytest.raises(CannotDo, match="restored"):
        batches.approve(actor=make_staff("Finance"), batch=old)
    desk, path = client_for(finance), "/admin/payouts/checked/"
    desk.post(path, {"reason": "Not ticked"})
    assert "restored from a backup" in text_of(desk.get("/admin/payouts/"))

    desk.post(path, {"is_checked": "on", "reason": "The statements of this week"})

    assert make_batch(finance, owed).payouts.count() == 1


def test_a_bounce_waits_again_each_time_and_never_returns_to_the_balance(finance, clock):
    owed = owed_to()
    for attempt in (1, 2):
        approved_batch(finance, owed)
        back = entry_for(owed, amount=2500, is_reversal=True)
        assert imported(camt(entry_for(owed), back)) == ["paid", "review: bounced"]
        assert (status(owed), told(owed, "payout_bounced")) == ("pending", attempt)
        with pytest.raises(CannotDo):
            make_batch(finance, owed)
        bounces.pay_again(actor=finance, line=BankLine.objects.latest("pk"))
        assert [each.has_bounced for each in waiting.oldest_first()] == [True]
        clock.wait(days=1)
    give_account(owed.player, iban=PAYER_IBAN)

    assert rows(finance, approved_batch(finance, owed))[0][2] == PAYER_IBAN
    assert imported(camt(entry_for(owed))) == ["paid"]
    assert (status(owed), balance(owed.player)) == ("completed", 0)
    assert told(owed, "payment_completed") == 1 + 3  # the deposit, and each attempt
    assert run_audit().faults == []


def test_a_bounce_less_a_fee_waits_for_finance_to_decide(finance):
    approved_batch(finance, owed := a_return(finance))
    imported(camt(entry_for(owed), entry_for(owed, amount=550)))
    assert status(owed) == "completed"

    bounces.pay_again(actor=finance, line=BankLine.objects.latest("pk"))

    assert rows(finance, approved_batch(finance, owed))[0][5] == "7.00"


def test_the_line_of_a_bounce_that_staff_knew_of_does_not_undo_the_second_attempt(finance):
    owed = owed_to()
    cashier.pay_withdrawal(actor=finance, payment=owed)
    bounces.record_failure(actor=finance, owed=owed, reason="The bank called")
    cashier.pay_withdrawal(actor=finance, payment=owed)

    imported(camt(entry_for(owed, amount=2500)))
    bounces.pay_again(actor=finance, line=BankLine.objects.get())

    assert (status(owed), told(owed, "payout_bounced")) == ("completed", 1)


@pytest.mark.once
def test_the_audit_finds_a_batch_that_was_tampered_with(finance):
    batch = approved_batch(finance, owed_to(), owed_to())
    one, other = batch.payouts.all()

    def problems():
        return " ".join(fault.problem for fault in run_audit().faults)

    Payout.objects.filter(pk=one.pk).update(sealed_account=other.sealed_account)
    assert problems() == "Its file does not pay what its payouts record."
    Payout.objects.filter(pk=one.pk).update(amount=1)
    type(batch).objects.update(approved_by=finance)
    for problem in ("not that of what it pays", "No second person", "not those that were approved"):
        assert problem in problems()


def test_erasure_takes_the_account_from_payouts_and_files_once_the_batch_is_paid(finance, settings):
    settings.RETENTION_YEARS = 0
    gone, stays = owed_to(), owed_to()
    batch, player = approved_batch(finance, gone, stays), gone.player
    imported(camt(entry_for(gone)))
    close_account(player=player)
    assert blockers_of(player, time_for(player)) == [
        "A batch that names this account is not paid in full."
    ]
    batches.mark_paid(actor=finance, batch=batch)

    asked = proposals.propose_erasure(actor=make_staff("Compliance"), player=player, reason="Asked")
    proposals.approve(actor=make_staff("Compliance"), proposal=asked)

    kept = [(each.holder, each.account) for each in batch.payouts.order_by("pk")]
    assert kept == [("", ""), (stays.player.get_full_name(), iban_of(stays.player_id))]
    assert (PayoutAccount.objects.get().player, BatchFile.objects.count()) == (stays.player, 0)
    with pytest.raises(Refusal):
        give_account(player)
    assert run_audit().faults == []
