"""Reading statement files: the published samples, and what other banks do within the formats."""

import json
from datetime import date

import pytest

from tests.support.statements import SAMPLES
from wallet.bank.formats import LARGEST, Layout, NeedsLayout, Unreadable, read_statements

SIMPLE = {"delimiter": ";", "date_column": 0, "date_format": "%d.%m.%Y", "amount_column": 2}


def lines_in(content, **layout):
    content = content.encode() if isinstance(content, str) else content
    statements = read_statements(
        content, currency="EUR", layout=Layout(**layout) if layout else None
    )
    return [line for statement in statements for line in statement.lines]


def why_not(content, **layout):
    with pytest.raises(Unreadable) as caught:
        lines_in(content, **layout)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def camt(entries, version="08"):
    return (
        f'<Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.{version}"><BkToCstmrStmt>'
        f"<Stmt><Acct><Id><IBAN>DE02120300000000202051</IBAN></Id></Acct>{entries}</Stmt>"
        "</BkToCstmrStmt></Document>"
    )


def entry(amount, details="", *, mark="CRDT", status="<Cd>BOOK</Cd>", currency="EUR", more=""):
    return (
        f'<Ntry><Amt Ccy="{currency}">{amount}</Amt><CdtDbtInd>{mark}</CdtDbtInd>{more}'
        f"<Sts>{status}</Sts><BookgDt><DtTm>2031-03-05T23:30:00-08:00</DtTm></BookgDt>"
        f"<NtryDtls>{details}</NtryDtls></Ntry>"
    )


def detail(amount, text="", more=""):
    purpose = f"<RmtInf><Ustrd>{text}</Ustrd></RmtInf>"
    return f'<TxDtls><Amt Ccy="EUR">{amount}</Amt>{more}{purpose}</TxDtls>'


def mt940(*fields, closing=":62F:C310305EUR100,"):
    return "\r\n".join([":20:A", ":25:1/2", ":28C:x", ":60F:C310304EUR0,", *fields, closing, "-"])


def test_every_published_statement_is_read_exactly():
    if not SAMPLES.is_dir():
        pytest.skip("needs the published statements in ../shared")
    expected = json.loads((SAMPLES / "expected.json").read_text())
    assert len(expected) >= 22

    for name, sample in expected.items():
        lines = lines_in((SAMPLES / name).read_bytes(), **sample.get("layout", {}))

        assert [(line.amount, line.currency, line.booked.isoformat()) for line in lines] == [
            (each["amount"], each["currency"] or "EUR", each["booked"]) for each in sample["lines"]
        ], name


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b" \n", "empty"),
        (b"%PDF-1.7", "a PDF"),
        (b"x" * (LARGEST + 1), "larger than 20 MB"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        ("<html><body/></html>", "not a camt"),
        ("<a>" * 1000, "nested"),
        ('<?xml version="1.0" encoding="none"?><a/>', "damaged"),
        (camt(entry("5.00"))[:-30], "cut short"),
        (camt(entry("5.001")), "more decimals than EUR"),
        (camt(entry("NaN")), "transaction 1: 'NaN' is not an amount"),
        (camt(entry("5", mark="")), "neither CRDT nor DBIT"),
        (camt(entry("5", status="")), "whether it is booked"),
        (mt940(":61:310305C5,NTRF", closing=""), "no closing balance"),
        (mt940(":61:310305C12.50NTRF"), "field :61:"),
        (mt940(":61:311305C5,NTRF"), "a date or an amount"),
        (mt940().replace(":60F:C310304EUR0,", ""), "no opening balance"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_cannot_be_read_is_told_why(content, reason):
    assert reason in why_not(content)


def test_a_csv_needs_a_layout():
    with pytest.raises(NeedsLayout):
        lines_in("05.03.2031;Rent;5.00")


def test_a_camt_batch_is_split_only_if_its_details_add_up():
    refund = detail(1, "c", "<CdtDbtInd>DBIT</CdtDbtInd>")
    lines = lines_in(
        camt(
            entry(4, detail(2, "a") + detail(3, "b") + refund)
            + entry(4, detail(2, "d") + detail(3, "e"))
        )
    )

    assert [(line.amount, line.text) for line in lines] == [
        (200, "a"),
        (300, "b"),
        (-100, "c"),
        (400, "d e"),
    ]
    assert {line.booked for line in lines} == {date(2031, 3, 5)}


def test_camt_gives_the_payer_a_reversal_and_each_currencys_own_minor_unit():
    payer = (
        "<RltdPties><Dbtr><Pty><Nm>Åsa  Öst</Nm></Pty></Dbtr>"
        "<DbtrAcct><Id><IBAN>SE45</IBAN></Id></DbtrAcct></RltdPties>"
    )
    entries = [
        entry(5, detail(5, more=payer)),
        entry(5, mark="DBIT", more="<RvslInd>true</RvslInd>"),
        entry(500, currency="JPY"),
        entry(9, status="<Cd>PDNG</Cd>"),
    ]

    paid, undone, yen = lines_in(camt("".join(entries), "13").encode("utf-16"))

    assert (paid.name, paid.account, paid.is_reversal) == ("Åsa Öst", "SE45", False)
    assert (undone.amount, undone.is_reversal, yen.amount) == (-500, True, 500)


def test_mt940_signs_reversals_crosses_the_new_year_and_keeps_entries_without_a_type():
    lines = lines_in(mt940(":61:3012310102RC5,", ":61:3101021231RD7,5", ":61:310230DR1,NMSCNONREF"))

    assert [(line.amount, str(line.booked), line.is_reversal) for line in lines] == [
        (-500, "2031-01-02", True),
        (750, "2030-12-31", True),
        (-100, "2031-02-28", False),
    ]


@pytest.mark.parametrize(
    "field",
    [
        "166?00GUTSCHRIFT?20SVWZ+FWAB\r\nCD?\r\n21EF?30BANKDEFF?31NL02ABNA?32Jan de ?33Wit?60GH",
        "/CNTP/NL02ABNA/ABNANL2A/Jan de Wit///REMI/USTD//FWABC\r\nDEFGH/",
        "/TRTP/SEPA/IBAN/NL02ABNA/NAME/Jan de Wit/REMI/FWABCDEFGH",
    ],
)
def test_mt940_gives_the_payer_and_a_reference_that_the_bank_wrapped(field):
    content = mt940(
        ":61:310305C100,NTRFNONREF", f":86:{field}", closing=":62F:C310305EUR100,\n:86:Ad"
    )

    [line] = lines_in(f"{{1:F01BANK}}{{4:{content}}}")

    assert "FWABCDEFGH" in line.text.replace(" ", "")
    assert (line.name, line.account, "Ad" in line.text) == ("Jan de Wit", "NL02ABNA", False)


def test_a_statement_says_by_how_much_it_does_not_add_up():
    [statement] = read_statements(mt940(":61:310305C99,50NTRF").encode(), currency="EUR")

    assert (statement.account, statement.unexplained) == ("1/2", 50)


@pytest.mark.parametrize(
    ("cell", "mark", "amount"),
    [
        ("1.234,56", ",", 123456),
        ("−1\u00a0234,5", ",", -123450),
        ("1'234.50-", ".", -123450),
        ("(€1,234.00)", ".", -123400),
        ("+12,00 EUR", ",", 1200),
        ("12.00 DR", ".", -1200),
        ('="0.5000"', ".", 50),
        ("1,00,000.00", ".", 10000000),
    ],
)
def test_a_csv_amount_is_read_as_banks_write_it(cell, mark, amount):
    [line] = lines_in(f"Date;Text;Amount\n5.3.2031 14:07;x;{cell}", **SIMPLE, decimal_mark=mark)

    assert (line.amount, line.booked) == (amount, date(2031, 3, 5))


@pytest.mark.parametrize(
    ("rows", "reason"),
    [
        (
            "Date;Text;Amount\n05.03.2031;x;12,50",
            "Row 2: '12,50' is not an amount with the decimal",
        ),
        ("Date;Text;Amount\n05.03.2031;x;1.234", "more decimals"),
        ("Date;Text;Amount\n05.03.2031;x;1e3", "not an amount"),
        ("Date;Text;Amount\n05.03.2031;x;1\n03/06/2031;x;1", "Row 3: '03/06/2031' is not a date"),
        ("Date;Text;Amount\n05.03.2031;x;1\nMar 6, 31;x;1", "is not a date"),
        ("Date;Text;Amount\n05.03.2031;x;1.25E+03", "may have rounded it"),
        ("Date;Text;Amount\n05.03.2031;x", "cut short"),
        ("Date;Text;Amount\n05.03.2031;fw7k3m9 qx2abcd;", "a payment's reference, but no amount"),
        ('Date;Text;Amount\n05.03.2031;"x;1\n06.03.2031;x;1\n07.03.2031;x";1', "never closed"),
        ("05.03.2031;x;1\n06.03.2031;x;1", "skips it as the header"),
        ("Date~Text~Amount\n05.03.2031~x~1", "delimiter"),
        ("Date;Text;Amount\n05.03.2031;Åsa;1".encode("cp1252"), "encoding utf-8"),
    ],
)
def test_a_csv_row_that_may_be_a_transaction_is_never_skipped_or_guessed(rows, reason):
    assert reason in why_not(rows, **SIMPLE)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Date;Name;Amount\n05.03.2031;Åsa;12.50", "cp1252"),
        ("Date;Name;Amount\r\n05.03.2031;Åsa;12.50\r\n;;\r\n\r\n", "utf-8-sig"),
        ("Date\tName\tAmount\r\n05.03.2031\tÅsa\t12.50\r\n", "utf-16"),
        ("\ufeffDate;Name;Amount\n05.03.2031;Åsa;12.50", "utf-16-be"),
        ("sep=,\nDate,Name,Amount\n05.03.2031,Åsa,12.50", "cp1252"),
        ("Date;Name;Amount\n2031/03/05;Åsa;12.50", "cp1252"),
        ("Date;Name;Amount\n5 Mar 2031;Åsa;12.50", "cp1252"),
        ('Date,Name,Amount\n"March 5, 2031",Åsa,12.50', "cp1252"),
    ],
)
def test_a_csv_that_a_spreadsheet_saved_again_is_read_by_the_same_layout(text, encoding):
    [line] = lines_in(text.encode(encoding), **SIMPLE, encoding="cp1252", name_column=1)

    assert (line.booked, line.name, line.amount) == (date(2031, 3, 5), "Åsa", 1250)


def test_a_date_with_dots_is_day_first_unless_the_bank_puts_the_month_first():
    rows = "Date;Text;Amount\n05.03.2031;x;1"

    [line] = lines_in(rows, **SIMPLE | {"date_format": "%Y-%m-%d"})

    assert line.booked == date(2031, 3, 5)
    assert "is not a date" in why_not(rows, **SIMPLE | {"date_format": "%m/%d/%Y"})


def test_an_unquoted_comma_in_an_amount_is_not_read_as_a_smaller_amount():
    rows = "Date,Text,Amount\n05.03.2031,x,1,250.00"

    assert "no quotes" in why_not(rows, **SIMPLE | {"delimiter": ","})


def test_a_description_goes_on_over_rows_but_takes_nothing_from_a_pending_one():
    rows = (
        "Date;Text;Amount;Balance\n05.03.2031;FWAB;1;7\n;CD\n;Pending;2\n;more\nSaldo 05.03.2031;;3"
    )

    assert [line.text for line in lines_in(rows, **SIMPLE)] == ["FWAB CD 7"]
    assert lines_in("Date;Text;Amount\n\nNo transactions", **SIMPLE) == []


def test_a_csv_may_give_direction_and_status_in_columns_of_their_own():
    rows = "-\n05.03.2031;Af;1.00;Done\n05.03.2031;bij;2.00;Done\n05.03.2031;Bij;3.00;Pending"
    marks = {"direction_column": 1, "credit_mark": "Bij", "debit_mark": "Af"}

    lines = lines_in(rows, **SIMPLE, **marks, status_column=3, booked_mark="done")

    assert [line.amount for line in lines] == [-100, 200]


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"amount_colum": 2}, "unknown key 'amount_colum'"),
        ({"date_column": "0"}, "date_column cannot be"),
        ({"date_column": -1}, "counts from 0"),
        ({"date_column": 2}, "a column of their own"),
        ({"credit_column": 3}, "or else credit_column"),
        ({"date_format": "%d.%m"}, "date_format needs"),
        ({"date_format": "%d%d"}, "date_format needs"),
        ({"encoding": "base64"}, "not a known encoding"),
        ({"delimiter": ";;"}, "one character"),
    ],
)
def test_a_layout_that_cannot_work_is_told_why(change, reason):
    with pytest.raises(Unreadable, match=reason):
        Layout.from_json(json.dumps(SIMPLE | change))
