import csv
import io
import json
import zipfile

import pytest

from responsible_gaming import reality_checks
from responsible_gaming.models import HelpLink
from tests.support.pages import client_for, rows_of, text_of
from tests.support.players import PASSWORD, deposit, dollars, make_player, make_staff, spin
from tests.support.processes import fairwheel
from tests.support.protection import exclude, lose, play_for, set_limit, time_out

pytestmark = pytest.mark.usefixtures("clock", "db")


def send(player, path, **fields):
    return text_of(client_for(player).post(f"/protection/{path}/", fields, follow=True))


def test_limits_are_offered_empty_before_the_first_deposit(player):
    client = client_for(player)
    page = client.get("/wallet/")
    assert "Would you like to set a deposit limit?" in text_of(page)
    assert [field.value() for field in page.context["form"]] == [None] * 3

    deposit(player, dollars(5))

    assert "Would you like" not in text_of(client.get("/wallet/"))


def test_the_offer_leads_back_to_the_wallet_which_shows_what_is_left(player):
    page = client_for(player).post(
        "/protection/limits/deposit/?next=/wallet/", {"week": "1.000,50"}, follow=True
    )

    assert page.request["PATH_INFO"] == "/wallet/"
    assert "$0.00 used, $1,000.50 left" in text_of(page)


def test_a_bad_amount_changes_nothing_and_stays_in_its_field(player):
    page = client_for(player).post("/protection/limits/loss/", {"day": "10", "week": "1.000"})

    assert "1.000 could mean two things" in text_of(page)
    assert 'value="10"' in page.text
    assert not player.limits.exists()


def test_on_a_break_a_decrease_applies_beside_a_refused_increase(player):
    for period in ("day", "week"):
        set_limit(player, "loss", period, dollars(50))
    time_out(player)

    text = send(player, "limits/loss", day="60", week="40")

    assert "Your limit per day was not changed. You are on a time-out" in text
    assert "Your weekly loss limit is now $40.00." in text


def test_an_increase_is_shown_and_confirmed_on_the_page(player, clock):
    set_limit(player, "time", "day", 60)
    assert "stays 1 hour. You can confirm the change from 14 January" in send(
        player, "limits/time", day="90"
    )
    assert "You can confirm this change from" in send(player, "limits/time/day/confirm")

    clock.wait(hours=25)

    assert "limit is now 1 hour 30 minutes" in send(player, "limits/time/day/confirm")


def test_an_exclusion_needs_a_term_and_a_tick_and_offers_the_balance(funded):
    send(funded, "self-exclusion", months="12")
    send(funded, "self-exclusion", understood="on")
    assert not funded.breaks.exists()

    text = send(funded, "self-exclusion", months="indefinite", understood="on")

    assert "cannot ask to return before 13 January 2028" in text
    assert "Withdraw $1,000.00" in text


def test_asking_to_return_is_possible_only_after_the_term(player, clock):
    exclude(player)
    assert "term lasts until 13 July 2027" in send(player, "return")

    clock.wait(days=182)

    assert "Our staff will review your request" in send(player, "return")
    assert "Ask to return" in send(player, "return/cancel")


def test_the_charts_hold_each_days_figures(funded, clock):
    lose(funded, dollars(20))
    clock.wait(minutes=7, seconds=1)
    lose(funded, dollars(5))
    clock.wait(days=2)
    deposit(funded, dollars(40))

    page = client_for(funded).get("/protection/")

    assert rows_of(page, "Days") == [
        ["15 Jan", "0", "$0.00", "$0.00", "$40.00", "0 minutes"],
        ["13 Jan", "2", "$25.00", "−$25.00", "$1,000.00", "7 minutes"],
    ]
    assert [chart.total for chart in page.context["charts"]] == [
        "−$25.00",
        "$1,040.00",
        "7 minutes",
    ]


@pytest.mark.parametrize(
    ("then", "place"),
    [
        ("go_on", "/wallet/"),
        ("stop", "/"),
        ("history", "/fairness/history/"),
        ("break", "/protection/#breaks"),
    ],
)
def test_a_check_can_be_answered_without_a_script(funded, clock, then, place):
    reality_checks.set_interval(player=funded, minutes=1)
    lose(funded, dollars(5))
    clock.wait(minutes=2, seconds=1)
    client = client_for(funded)
    figures = "Time played 2 minutes Staked $5.00 Returned $0.00 Net result −$5.00"
    assert figures in text_of(client.get("/wallet/"))

    answer = client.post("/protection/reality-check/answer/?next=/wallet/", {"then": then})

    assert answer.url == place
    spin(funded, {"red": 100})


def test_a_link_cannot_take_a_break_or_lead_off_the_site(player):
    client = client_for(player)

    assert client.get("/protection/time-out/?hours=24&next=//example.org").url == "/protection/"
    assert not player.breaks.exists()


def test_a_panic_after_the_idle_sign_out_says_that_no_break_has_begun(player, clock):
    client = client_for(player)
    clock.wait(minutes=31)
    sign_in = client.post("/protection/time-out/", {"hours": 24}).url

    page = client.post(sign_in, {"login": player.email, "password": PASSWORD}, follow=True)

    assert "no break has begun" in text_of(page)


@pytest.mark.slow
def test_the_download_holds_the_players_records_and_a_history_that_verifies(clock, tmp_path):
    player = make_player(first_name="=Åsa", funds=dollars(50))
    other = make_player(funds=dollars(77))
    set_limit(player, "loss", "day", dollars(30))
    play_for(player, clock, 10)
    time_out(player)

    answer = client_for(player).get("/protection/data/")

    archive = zipfile.ZipFile(io.BytesIO(answer.getvalue()))
    tables = {
        name: list(csv.reader(io.StringIO(archive.read(name).decode("utf-8-sig"))))[1:]
        for name in archive.namelist()
        if name.endswith(".csv")
    }
    assert json.loads(archive.read("account.json"))["first_name"] == "=Åsa"
    assert tables["limits.csv"] == [
        ["2027-01-13T12:00:00+00:00", "loss", "day", "set", "30.00", "", "", "2027-01-13 12:00:00"]
    ]
    assert [len(tables[f"{name}.csv"]) for name in ("rounds", "breaks", "payments")] == [3, 1, 1]
    assert other.payments.get().reference not in str(tables)
    assert fairwheel("verify", archive.extract("fairwheel-history.json", tmp_path)).returncode == 0


def test_the_help_page_is_public_and_shows_the_operators_links_as_text():
    HelpLink.objects.create(name="<b>Local</b> help", url="https://example.org/")

    page = client_for().get("/responsible-gambling/")

    assert "&lt;b&gt;Local&lt;/b&gt; help" in page.text
    assert "Test yourself" in text_of(page)


@pytest.mark.parametrize(
    "path", ["/", "/roulette/european/", "/wallet/", "/fairness/", "/accounts/email/", "/nowhere/"]
)
def test_every_page_of_a_player_has_the_panic_button_and_their_limits(player, path):
    page = client_for(player).get(path)

    assert 'popovertarget="panic"' in page.text
    assert 'href="/protection/"' in page.text


def test_staff_and_visitors_have_no_protection_page():
    assert client_for(make_staff()).get("/protection/").status_code == 403
    assert client_for().post("/protection/time-out/").url.startswith("/accounts/login/")
