"""What staff may do with a line that waits, and what the audit makes of it."""

import pytest
from django.db import connection

from backoffice import cashier
from backoffice.audit.run import run_audit
from backoffice.bank import lines
from backoffice.erasure.details import erase
from backoffice.refusals import CannotDo
from casino import append_only
from casino.refusals import Forbidden
from responsible_gaming.closing import close_account
from responsible_gaming.models import Attempt
from tests.support.players import balance, deposit, make_player, make_staff, withdraw
from tests.support.protection import set_limit, time_out
from tests.support.statements import PAYER_IBAN, Entry, camt, entry_for, imported
from wallet import pending
from wallet.bank.review import waiting_lines
from wallet.bank.suggestions import deposits_for
from wallet.models import BankLine, BankReturn, LineDecision, LineDetails
from wallet.refusals import CannotSettle


def waiting(*entries):
    """Import them, and give the first."""
    imported(camt(*entries))
    return BankLine.objects.latest("pk").upload.lines.earliest("pk")


@pytest.fixture
def match(finance):
    return lambda line, to: lines.match(actor=finance, line=line, deposit=to, reason="Theirs")


def statuses(player):
    return list(player.payments.order_by("created_at").values_list("amount", "status"))


@pytest.mark.parametrize("payer", ["MUELLER JOERG", "MULLER, JORG", "Hr. Jörg Müller"])
def test_a_payer_is_suggested_however_the_bank_spells_them(bank, payer):
    deposit(make_player(first_name="Anna", last_name="Berg"), 500)
    announced = deposit(make_player(first_name="Jörg", last_name="Müller"), 500)

    (only,) = deposits_for(waiting(Entry(700, "no reference", name=payer)))

    assert (only.deposit, only.grounds) == (announced, ["the payer’s name"])


def test_a_near_miss_is_suggested_and_credited_once_staff_match_it(player, match):
    deposit(make_player(), 1000)
    announced = deposit(player, 1000)
    set_limit(player, "deposit", "day", 1000)
    line = waiting(Entry(1000, f"ref {announced.reference[:6]}0{announced.reference[7:]}"))

    likeliest, other = deposits_for(line)
    match(line, likeliest.deposit)

    assert likeliest.grounds == ["nearly its reference", "the same amount"]
    assert (statuses(player), balance(player)) == ([(1000, "completed")], 1000)
    with pytest.raises(CannotSettle, match="decided already"):
        match(line, other.deposit)
    assert run_audit().faults == []


@pytest.mark.parametrize(("days", "amount"), [(0, 1200), (8, 1000)], ids=["other amount", "late"])
def test_money_that_its_deposit_cannot_take_becomes_a_new_one(player, match, clock, days, amount):
    set_limit(player, "deposit", "day", 1200)
    announced = deposit(player, 1000)
    clock.wait(days=days)

    match(waiting(entry_for(announced, amount=amount)), announced)

    assert statuses(player) == [(1000, "lapsed"), (amount, "completed")]
    assert (balance(player), run_audit().faults) == (amount, [])


def test_what_is_credited_passes_the_limits_of_that_moment(player, match):
    paid, announced = deposit(player, 1000), deposit(player, 500)
    waiting(entry_for(paid), entry_for(paid), Entry(500))
    twice, unnamed = waiting_lines().order_by("pk")
    set_limit(player, "deposit", "week", 1400)

    for line, to in ((twice, paid), (unnamed, announced)):
        with pytest.raises(CannotSettle, match="deposit limit"):
            match(line, to)

    assert statuses(player) == [(1000, "completed"), (500, "lapsed")]  # by the lower limit
    assert not Attempt.objects.exists()  # the player tried nothing


def test_money_sent_during_a_break_goes_back_even_after_it(player, match, clock, finance):
    before = deposit(player, 1000)
    time_out(player)
    clock.wait(hours=2)
    waiting(entry_for(before), Entry(1000))
    clock.wait(days=2)
    after = deposit(player, 1000)
    named, unnamed = waiting_lines().order_by("pk")

    for line in (named, unnamed):
        with pytest.raises(CannotSettle, match="on a break"):
            match(line, after)
    with pytest.raises(CannotSettle, match="another player"):
        match(named, deposit(make_player(), 1000))
    back = lines.send_back(actor=finance, line=named, account="elsewhere")

    assert (back.amount, back.currency, back.account) == (1000, "USD", PAYER_IBAN)
    assert statuses(player) == [(1000, "rejected"), (1000, "pending")]
    assert imported(camt(entry_for(back), entry_for(back))) == ["paid", "review: twice"]
    assert BankReturn.objects.get().status == "completed"
    assert (balance(player), run_audit().faults) == (0, [])


def test_the_player_is_told_that_money_has_gone_back_only_once_it_has(player, finance):
    line = waiting(entry_for(deposit(player, 1000), amount=900))
    back = lines.send_back(actor=finance, line=line)

    [promise] = player.notices.all()
    assert "We will send the money back" in promise.message

    assert imported(camt(entry_for(back))) == ["paid"]
    assert not lines.pay_return(actor=finance, bank_return=back)

    [done] = player.notices.exclude(pk=promise.pk)
    assert done.message.startswith("We have sent back")
    assert back.reference in done.message


def test_money_that_staff_settled_by_hand_never_moves_again(player, match, finance):
    short, unnamed, odd = (deposit(player, 1000) for _ in range(3))
    waiting(entry_for(short, amount=900), Entry(1000), entry_for(odd, amount=999))
    first, second, third = waiting_lines().order_by("pk")
    cashier.reject_deposit(actor=finance, payment=short, sent_back=900, reason="Short")
    for payment in (unnamed, odd):
        cashier.confirm_deposit(actor=finance, payment=payment, received=1000)

    assert match(second, unnamed).kind == "linked"
    for line in (first, second, third):
        with pytest.raises(CannotSettle):
            lines.send_back(actor=finance, line=line)
    with pytest.raises(CannotSettle, match="by hand"):
        match(third, deposit(player, 999))
    assert list(waiting_lines()) == [third]
    assert (balance(player), run_audit().faults) == (2000, [])


def test_money_that_the_bank_took_back_or_bounced_cannot_move(player, match, finance):
    pending.confirm_deposit(deposit(player, 500), received=500)
    announced, out = deposit(player, 1000), withdraw(player, 500)
    waiting(
        entry_for(announced, amount=900),
        entry_for(announced, amount=-900, is_reversal=True),
        entry_for(out, amount=500),
    )

    for line in waiting_lines():
        with pytest.raises(CannotSettle):
            lines.send_back(actor=finance, line=line)
        with pytest.raises(CannotSettle):
            match(line, announced)
    assert waiting_lines().count() == 3


def test_only_finance_decides(bank):
    with pytest.raises(Forbidden):
        lines.send_back(actor=make_staff("Compliance"), line=waiting(Entry(500)))


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        ("UPDATE wallet_bankline SET amount = 999", "does not match its digest"),
        ("UPDATE wallet_payment SET status = 'pending'", "no completed deposit"),
        ("UPDATE wallet_payment SET amount = 5 WHERE kind = 'withdrawal'", "another amount"),
        ("UPDATE wallet_bankreturn SET amount = 5", "no return has its amount"),
        ("UPDATE wallet_linedecision SET kind = 'linked' WHERE number = 2", "2 bank lines"),
        ("DELETE FROM wallet_linedecision WHERE number = 2", "Nobody decided"),
        ("DELETE FROM wallet_linedecision WHERE kind = 'paid'", "Nothing was decided"),
        ("UPDATE wallet_linedecision SET kind = 'ignored' WHERE kind = 'review'", "decided again"),
        ("UPDATE wallet_statementimport SET line_count = 9", "stored 9 lines"),
    ],
)
@pytest.mark.slow
def test_the_audit_finds_an_import_that_was_tampered_with(player, finance, spoil, complaint):
    paid = entry_for(deposit(player, 1000))
    waiting(paid, paid)
    waiting(entry_for(withdraw(player, 300)))
    lines.send_back(actor=finance, line=waiting_lines().get())
    assert LineDecision.objects.count() == 4

    connection.check_constraints()
    with append_only.lifted(), connection.cursor() as cursor:
        cursor.execute(spoil)
        connection.check_constraints()

    assert complaint in " ".join(map(str, run_audit().faults))


def test_erasure_waits_for_a_return_and_then_leaves_nothing_of_the_payer(finance, settings):
    settings.RETENTION_YEARS = 0
    player = make_player(first_name="Jörg", last_name="Müller")
    short = entry_for(deposit(player, 1000), amount=900)
    stranger = Entry(7, name="Ann Lee", account="DE75512108001245126199")
    waiting(short, Entry(5, name="J. Müller"), stranger)
    returns = [lines.send_back(actor=finance, line=each) for each in waiting_lines().order_by("pk")]
    close_account(player=player)
    with pytest.raises(CannotDo, match="waits to go back"):
        erase(player)
    imported(camt(*map(entry_for, returns[:2])))

    erase(player)

    for model in (LineDetails, BankReturn):
        assert [each.name for each in model.objects.all() if each.name or each.account] == [
            "Ann Lee"
        ]
    assert imported(camt(short)) == ["duplicate"]
    assert run_audit().faults == []
