"""Amounts in each language and currency, on the server and in the browser."""

from contextlib import contextmanager
from pathlib import Path

import pytest
from django.conf import settings
from django.template import Context, Template
from django.template.loader import get_template
from django.test import override_settings
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from casino import environment
from casino.forms import MoneyField
from casino.money import MAX_AMOUNT, UnreadableAmount, format_money, parse_money
from casino.money.currencies import CURRENCIES
from tests.casino.test_money import TYPED

LANGUAGES = ["en", "sv", "fr"]

# fmt: off
SIGNS = {
    "SEK": {"250 kr": 25000, "250:-": 25000, "250,–": 25000, "250 Kr.": 25000, "kr 250": 25000,
            "250:50": 25050, "250 kronor": 25000, "1 250,50 SEK": 125050, "−5 kr": -500},
    "DKK": {"kr.50": 5000, "50,- kr.": 5000},
    "CAD": {"$25": 2500, "C$25": 2500, "CA$25": 2500, "25 $ CA": 2500, "$25 CAD": 2500},
    "AUD": {"$25": 2500, "A$25": 2500, "AU$25": 2500, "25 dollars": 2500},
    "USD": {"US$25": 2500, "$.50": 50, "USD.50": 50, "＄25": 2500, "$-5": -500},
    "EUR": {"25€50": 2550, "€ 25,-": 2500, "25 euros": 2500},
    "CHF": {"Fr. 1’250.–": 125000},
    "HUF": {"250 Ft": 25000},
    "PLN": {"25 zł": 2500, "25 zl": 2500},
    "INR": {"Rs. 1,00,000": 10000000, "₹25": 2500},
    "BRL": {"R$ 25,50": 2550},
}
FOREIGN = {"USD": ["€25", "25 kr", "25 EUR", "CA$25"], "SEK": ["$25", "25 NOK"], "CAD": ["US$25"]}
NO_AMOUNTS = ["", "kr", "1e30", "25-50", "--5", "5-", ". 5", "5..", "1,00,0", "2 5", "1,00,000,5"]
# fmt: on


@contextmanager
def site(currency, language):
    with override_settings(CURRENCY=currency), translation.override(language):
        yield


def read(typed):
    try:
        return parse_money(typed)
    except UnreadableAmount:
        return None


@pytest.mark.parametrize(
    ("currency", "language", "long", "short"),
    [
        ("SEK", "sv", "1\u00a0234,50\u00a0kr", "−1\u00a0000\u00a0kr"),
        ("EUR", "fr", "1\u202f234,50\u00a0€", "−1\u202f000\u00a0€"),
        ("USD", "en", "$1,234.50", "−$1,000"),
        ("HUF", "en", "HUF1,234.50", "−HUF1,000"),
        ("USD", None, "$1,234.50", "−$1,000"),
    ],
)
def test_an_amount_is_written_in_the_readers_way(currency, language, long, short):
    with site(currency, language):
        assert (format_money(123450), format_money(-100000, short=True)) == (long, short)


@given(
    st.integers(-MAX_AMOUNT, MAX_AMOUNT) | st.integers(-2000, 2000).map(lambda units: units * 100),
    st.sampled_from(sorted(CURRENCIES)),
    st.sampled_from(LANGUAGES),
    st.booleans(),
)
def test_all_that_the_site_prints_it_reads_back(cents, currency, language, short):
    with site(currency, language):
        assert parse_money(format_money(cents, short=short, signed=True)) == cents
        assert parse_money(MoneyField().prepare_value(cents)) == cents


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_signs_that_people_write_for_the_sites_currency_are_read(language):
    for currency, expected in SIGNS.items():
        with site(currency, language):
            assert {typed: read(typed) for typed in expected} == expected
            assert [typed for typed in NO_AMOUNTS if read(typed) is not None] == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_another_currencys_sign_is_refused_by_naming_the_sites(language):
    for currency, foreign in FOREIGN.items():
        for typed in foreign:
            with site(currency, language), pytest.raises(UnreadableAmount, match=currency):
                parse_money(typed)


@pytest.mark.parametrize(
    ("language", "unclear", "clear"),
    [("en", "1.000", "1,000"), ("sv", "1,000", "1.000"), ("fr", "1,000", "1.000")],
)
def test_three_digits_after_the_languages_decimal_point_are_asked_about(language, unclear, clear):
    with site("EUR", language):
        assert parse_money(clear) == 100000
        with pytest.raises(UnreadableAmount, match=f"{unclear} .*1000"):
            parse_money(unclear)


def test_the_minor_unit_is_iso_4217s(monkeypatch):
    for code in ("HUF", "COP", "IDR", "BGN"):
        monkeypatch.setenv("CURRENCY", code)
        assert environment.currency("CURRENCY") == code
    for code in ("JPY", "ISK", "KWD", "CLF", "ABC"):
        monkeypatch.setenv("CURRENCY", code)
        with pytest.raises(environment.WrongSetting, match=code):
            environment.currency("CURRENCY")


def test_the_browser_writes_and_reads_amounts_as_the_server_does(browser):
    script = (Path(settings.STATICFILES_DIRS[0]) / "casino/money.js").read_text()
    html_tag = Template(get_template("casino/document.html").template.source.split("<head>")[0])
    amounts = [0, 5, 50, -500, 100000, -123450, MAX_AMOUNT - 1]
    examples = [*TYPED, *NO_AMOUNTS, "1.000", "0,500"]
    examples += [typed for group in (*SIGNS.values(), *FOREIGN.values()) for typed in group]
    compare = """async ([script, amounts, typed]) => {
      const file = new Blob([script], {type: "text/javascript"});
      const money = await import(URL.createObjectURL(file));
      const ways = [money.formatMoney, money.formatMoneyShort, money.formatMoneySigned];
      const written = amounts.flatMap((cents) => ways.map((way) => way(cents)));
      return [written, typed.map(money.parseMoney)];
    }"""
    ways = [{}, {"short": True}, {"signed": True}]

    with browser.new_context(locale="de-DE") as context:
        page = context.new_page()
        for currency in ("USD", "SEK", "EUR", "CAD", "CHF", "HUF", "DKK", "XCG"):
            for language in LANGUAGES:
                with site(currency, language):
                    opening = html_tag.render(Context())
                    written = [format_money(cents, **way) for cents in amounts for way in ways]
                    typed = [*examples, *written]
                    expected = [written, list(map(read, typed))]
                page.set_content(opening)
                assert page.evaluate(compare, [script, amounts, typed]) == expected
