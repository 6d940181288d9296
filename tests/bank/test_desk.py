"""Finance's pages: the upload, a CSV's columns, the queue, and the bank's side of the books."""

from datetime import date

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile

from backoffice import cashier
from responsible_gaming.records import Records
from tests.support.pages import Form, client_for, rows_of, text_of
from tests.support.players import balance, deposit, make_staff
from tests.support.statements import (
    CSV_LAYOUT,
    PAYER_IBAN,
    Entry,
    camt,
    csv,
    entry_for,
    imported,
    mt940,
)
from wallet import tasks
from wallet.bank.formats import LARGEST
from wallet.bank.gaps import gaps
from wallet.models import BankLine, BankReturn, StatementImport, WaitingFile

IMPORTS, LINES = "/admin/wallet/statementimport/", "/admin/wallet/bankline/"


@pytest.fixture
def desk(finance):
    return client_for(finance)


def upload(desk, content, name="day.xml"):
    return desk.post(f"{IMPORTS}add/", {"file": SimpleUploadedFile(name, content)}, follow=True)


def send(desk, page, action="", **answers):
    path = page.request["PATH_INFO"] + action
    return desk.post(path, Form(page).values | answers, follow=True)


def test_a_statement_is_previewed_and_then_confirmed_once(desk, player):
    preview = upload(desk, camt(entry_for(paid := deposit(player, 1000)), Entry(700, "Hello")))

    assert rows_of(preview, "Lines") == [
        [
            "13 Jan 2027",
            "$10.00",
            "Credited",
            paid.reference,
            "Jörg Müller",
            f"{paid.reference} E0",
        ],
        ["13 Jan 2027", "$7.00", "To review No reference", "", "Jörg Müller", "Hello E1"],
    ]
    assert (balance(player), BankLine.objects.count()) == (0, 0)
    for _ in range(2):
        assert "Credited 1 Paid 0 Review 1" in text_of(send(desk, preview, "confirm/"))
    assert (balance(player), WaitingFile.objects.count()) == (1000, 0)


def test_confirming_says_when_a_line_ended_otherwise_than_foreseen(desk, player, clock):
    preview = upload(desk, camt(entry_for(deposit(player, 1000))))
    imported(camt(entry_for(player.payments.get())))

    assert "otherwise than in the preview: 1" in text_of(send(desk, preview, "confirm/"))


def test_a_file_that_cannot_be_read_is_told_why_and_not_kept(desk):
    assert "a PDF" in text_of(upload(desk, b"%PDF-1.7"))
    assert "larger than 20 MB" in text_of(upload(desk, b"x" * (LARGEST + 1)))
    too_much = {"CONTENT_LENGTH": 22 * 2**20}
    assert desk.post(f"{IMPORTS}add/", **too_much).status_code == 413
    assert desk.post(f"{IMPORTS}1/layout/", CONTENT_LENGTH=2**20).status_code == 413
    assert not StatementImport.objects.exists()


def test_a_csvs_columns_are_pointed_out_once(desk, player):
    columns = upload(desk, csv(entry_for(deposit(player, 1000))), "monday.csv")
    assert "5. Amount" in text_of(columns)

    wrong = send(desk, columns, **CSV_LAYOUT | {"date_format": "%m/%d/%Y"}, name="Our bank")
    assert "'13.01.2027' is not a date" in text_of(wrong)
    preview = send(desk, wrong, date_format="%d.%m.%Y")
    assert "Credited 1" in text_of(preview)

    send(desk, desk.get(columns.request["PATH_INFO"]), name_column="")
    assert "a colleague changed the layout" in text_of(send(desk, preview, "confirm/"))
    next_day = upload(desk, csv(entry_for(deposit(player, 2500))), "tuesday.csv")
    send(desk, next_day, "confirm/")
    assert balance(player) == 2500


def test_a_file_that_nobody_confirms_is_discarded(desk, clock):
    upload(desk, camt(Entry(700)))
    clock.wait(hours=25)
    tasks.discard_uploads()

    assert (StatementImport.objects.count(), WaitingFile.objects.count()) == (0, 0)


def test_the_queue_says_why_and_staff_decide_each_line(desk, player):
    announced = deposit(player, 1000)
    imported(camt(entry_for(announced, amount=900), Entry(5, account=""), Entry(7), Entry(-1)))
    short, stray, interest, _ = (f"{LINES}{each.pk}/" for each in BankLine.objects.order_by("pk"))
    assert "Another amount To review" in text_of(desk.get(LINES))

    send(desk, desk.get(f"{short}match/"), reason="Their bank took a fee")
    slip = send(desk, desk.get(f"{stray}send-back/"), account="de89 3704 0044 0532 0130 01")
    send(desk, slip, account="de89 3704 0044 0532 0130 00")
    done = send(desk, desk.get(f"{interest}not-ours/"), reason="Interest")

    assert "not a valid IBAN" in text_of(slip)
    assert "No such line is waiting" in text_of(done)
    assert (balance(player), BankReturn.objects.get().account) == (900, PAYER_IBAN)
    for term in ("9.00", announced.reference.lower(), "Müller", PAYER_IBAN):
        assert short in desk.get(LINES, {"q": term}).text


def test_an_accounts_number_is_encrypted_and_whole_only_for_finance(desk):
    line = Entry(700, f"from {PAYER_IBAN}", name=f"Jo {PAYER_IBAN}")
    imported(camt(line))
    page = f"{LINES}{BankLine.objects.get().pk}/"
    send(desk, desk.get(f"{page}send-back/"), reason=f"Back to {PAYER_IBAN}")
    preview = upload(desk, camt(line), f"{PAYER_IBAN}.xml").request["PATH_INFO"]
    pages = [page, preview, f"/admin/wallet/bankreturn/{BankReturn.objects.get().pk}/"]
    auditor, number = client_for(make_staff("Auditor")), PAYER_IBAN[12:]

    assert all(number in desk.get(each).text for each in pages)
    assert not any(number in auditor.get(each).text for each in pages)
    assert number not in str([list(model._base_manager.values()) for model in apps.get_models()])


def test_reconciliation_has_the_banks_side(desk, player, finance, clock):
    imported(camt(Entry(100, booked=date(2027, 1, 10)), opening=0))
    cashier.confirm_deposit(actor=finance, payment=deposit(player, 4000), received=4000)
    day = entry_for(deposit(player, 1000)), Entry(700), Entry(-25)
    imported(camt(*day, opening=600, closing=2300))

    page = text_of(desk.get("/admin/reconciliation/?day=2027-01-13"))

    assert (
        "Credited 1 $10.00 $0.00 Ignored 1 $0.00 $0.25 To review 1 $7.00 $0.00 "
        "On the statements 3 $17.00 $0.25"
    ) in page
    assert "closing balance differs by $0.25" in page
    assert "from 10 Jan 2027 to 13 Jan 2027. The balance changed by $5.00" in page
    assert "Credited by hand this day, on no statement $40.00" in page
    assert "Waiting for review now $8.00 (2)" in page


def test_a_gap_closes_whatever_the_order_and_format_of_the_missing_days(bank):
    def on(day, amount):
        return Entry(amount, booked=date(2027, 1, day))

    imported(camt(on(4, 100), opening=0))
    imported(camt(on(7, 100), opening=600))
    assert [gap.amount for gap in gaps()] == [500]

    imported(mt940(on(5, 300), opening=300))
    assert [gap.amount for gap in gaps()] == [200]
    imported(camt(on(5, 200), opening=100))
    imported(mt940(on(7, 100), opening=600))
    assert gaps() == []


def test_a_play_money_site_shows_none_of_it(desk, settings):
    settings.CASHIER = "play"

    for path in (IMPORTS, f"{IMPORTS}add/", LINES, "/admin/wallet/bankreturn/"):
        assert desk.get(path).status_code == 404
    for path in ("/admin/", "/admin/reconciliation/"):
        assert "bank" not in text_of(desk.get(path)).lower()


def test_a_players_records_have_their_bank_lines(player):
    imported(camt(entry_for(paid := deposit(player, 1000))))

    row = "".join(dict(Records(player).files())["bank.csv"]).splitlines()[1]

    assert f"2027-01-13,10.00,USD,{paid.reference},credited,Jörg Müller,••••3000" in row
