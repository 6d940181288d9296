import csv
import io
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino.money import MAX_AMOUNT, UnreadableAmount, format_money, parse_money
from casino.spreadsheets import csv_lines

# fmt: off
TYPED = {
    "25": 2500, "25.5": 2550, "$25.50": 2550, " 1,000.00 ": 100000, "1,000": 100000,
    "1 000": 100000, "25,50": 2550, "1.000,50": 100050, "1\u00a0000,5": 100050, "1'000.50": 100050,
    "1,000,000": 100000000, "1.000.000": 100000000, ".5": 50, "0,05": 5, "25 usd": 2500,
    "25$": 2500, "-$5": -500, "+5": 500, "0": 0,
}
# fmt: on


@pytest.mark.parametrize(("typed", "cents"), TYPED.items())
def test_amounts_are_read_as_people_type_them(typed, cents):
    assert parse_money(typed) == cents


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        *((typed, "two things") for typed in ("1.000", "25.505", "$1.500")),
        *((typed, "fraction of a cent") for typed in ("0.005", "0,500", "1,000.005", "1234.567")),
        *(
            (typed, "in figures")
            for typed in (
                "",
                ".",
                "NaN",
                "1e3",
                "1_0",
                "€5",
                "1,00,0",
                "1.000.50",
                "2 5",
                "٥",
                "5²",
            )
        ),
        ("9" * 5000, "in figures"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_amount_is_never_guessed_or_rounded(typed, reason):
    with pytest.raises(UnreadableAmount, match=reason):
        parse_money(typed)


@given(st.integers(-MAX_AMOUNT, MAX_AMOUNT), st.booleans())
def test_what_the_site_writes_it_reads_back(cents, short):
    assert parse_money(format_money(cents, short=short, signed=True)) == cents


def test_amounts_are_written_in_the_sites_currency(settings):
    assert format_money(123450) == "$1,234.50"
    settings.CURRENCY = "GBP"
    assert (format_money(-500, short=True), parse_money("£7")) == ("−£5", 700)


def test_text_stays_text_in_a_spreadsheet_and_numbers_stay_numbers():
    cells = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t=1", 'Zoë "Z",\nb', Decimal("-2.50")]

    written = "".join(csv_lines(["a"], [cells]))

    assert list(csv.reader(io.StringIO(written)))[1] == [
        *("'=1+1", "'+1", "'-1", "'@SUM(A1)", "' =1", "'\t=1", 'Zoë "Z",\nb', "-2.50")
    ]
