"""The regulator's page: its figures, the rows that each links to, and its CSV file."""

import csv
import html
import re
from datetime import date

import pytest

from backoffice import contacts, evidence, interventions, proposals
from backoffice.audit.recheck import recheck
from backoffice.audit.run import run_and_record
from backoffice.desk import regulator
from backoffice.models import AuditRun, LimitReview
from responsible_gaming.closing import close_account
from responsible_gaming.markers.sweep import look_at
from responsible_gaming.periods import span_of_days
from tests.support.pages import client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff, spin
from tests.support.protection import confirm, exclude, set_limit, time_out
from wallet.pending import confirm_deposit

pytestmark = pytest.mark.usefixtures("clock", "db")

DAYS = "start=2027-01-14&end=2027-01-16"
JANUARY = span_of_days(date(2027, 1, 1), 31)
FIGURE = re.compile(r'<th scope="row"><a href="([^"]+)">([^<]+)</a></th>\s*<td class="num">([^<]+)')


@pytest.fixture
def officer(clock):
    """Things happen on the 13th, in the three days from the 14th, and on the 17th."""
    officer, colleague = make_staff("Compliance"), make_staff("Compliance")
    regular, leaver, idle = make_player(funds=dollars(100)), make_player(), make_player()
    for player in (regular, leaver, idle):
        set_limit(player, "deposit", "day", dollars(500))
    set_limit(regular, "time", "day", 60)
    time_out(leaver, 24)
    clock.wait(days=1)
    spin(regular, {"red": 100})
    close_account(player=leaver)
    set_limit(regular, "deposit", "week", dollars(900))
    set_limit(regular, "deposit", "day", dollars(400))
    set_limit(regular, "deposit", "day", dollars(450))
    declined = regular.limits.get(kind="deposit", period="day")
    interventions.decline_increase(actor=officer, limit=declined, reason="Not now")
    set_limit(regular, "time", "day", None)
    look_at(regular)
    contacts.log_contact(actor=officer, player=regular, channel="phone", summary="=Talked")
    terms = {"kind": "deposit", "period": "day", "used": 0, "next_on": date(2027, 6, 1)}
    LimitReview.objects.create(
        player=regular, reviewer=officer, at=clock.now, decision="fine", **terms
    )
    newcomer = make_player()
    for hours in (24, 25, 7 * 24, 42 * 24):
        time_out(newcomer, hours)
    for months in (6, 12, 24, 60, None):
        exclude(newcomer, months)
    for player in (idle, newcomer):
        interventions.suspend(actor=officer, player=player, reason="Seen")
    clock.wait(days=2)
    confirm(regular, "time", "day")
    lifting = interventions.propose_end_of_suspension(actor=officer, player=idle, reason="Fine")
    proposals.approve(actor=colleague, proposal=lifting)
    clock.wait(days=1)
    set_limit(idle, "loss", "day", dollars(5))
    make_player(funds=100)
    return officer


def rows_of(response):
    return list(csv.reader(response.getvalue().decode("utf-8-sig").splitlines()))


def test_the_figures_are_those_of_the_days_and_the_csv_and_their_rows_agree(officer):
    client = client_for(officer)

    figures = FIGURE.findall(client.get(f"/admin/regulator/?{DAYS}").text)
    header, *lines = rows_of(client.get(f"/admin/regulator/totals.csv?{DAYS}"))

    shown = {name: value for _, name, value in figures}
    assert len(shown) == len(figures)
    assert {name: int(value) for name, value in shown.items() if value not in "0–"} == {
        "Active players": 1,
        "New players": 1,
        "Accounts closed": 1,
        "Rounds": 1,
        "Players with an open account": 3,
        "Players with a limit of their own": 2,
        "Players with a deposit limit": 2,
        "Limits set or lowered": 2,
        "Limits set": 1,
        "Limits lowered": 1,
        "Increases requested": 2,
        "Limits raised or removed": 1,
        "Increases declined": 1,
        "Time-outs": 4,
        "Time-outs of up to 24 hours": 1,
        "Time-outs of over 24 hours, up to 7 days": 2,
        "Time-outs of over 30 days": 1,
        "Self-exclusions": 5,
        "Self-exclusions of 6 months": 1,
        "Self-exclusions of 1 year": 1,
        "Self-exclusions of 2 years": 1,
        "Self-exclusions of 5 years": 1,
        "Self-exclusions with no end": 1,
        "Suspensions": 2,
        "Suspensions of over 24 hours, up to 7 days": 1,
        "Suspensions not yet ended": 1,
        "Markers raised": 1,
        "Markers: pushing at limits": 1,
        "Cases opened": 1,
        "Contacts with players": 1,
        "Contacts: phone": 1,
        "Limit reviews": 1,
        "Reviews: fine as it is": 1,
    }
    assert header == ["figure", "value"]
    assert {name: dict(lines)[name] or "–" for name in shown} == shown
    assert [lines[n][0] for n in (7, 8, 21)] == [
        "Closing",
        "Active players",
        "Contacts with players",
    ]
    for link, name, value in figures:
        if value not in "0–":
            listed = client.get(html.unescape(link)).text
            assert listed.count('<td class="written">') == int(value), name


def test_rows_of_one_moment_are_each_on_one_page(player, clock, monkeypatch):
    monkeypatch.setattr(regulator, "ROWS_PER_PAGE", 7)
    facts = {"due_at": clock.now, "answered_at": clock.now, "staked": 500, "returned": 200}
    for minutes in range(2, 42):
        player.reality_checks.create(minutes_played=minutes, **facts)
    client, seen = client_for(make_staff("Compliance")), []

    query = "?start=2027-01-01&end=2027-01-31&figure=reality-checks-answered"
    while query:
        page = client.get(f"/admin/regulator/rows/{query}")
        seen += re.findall(r"After (\d+) minutes of play, at a net result of −\$3.00", page.text)
        query = page.context["page"].older

    assert list(map(int, seen)) == list(range(41, 1, -1))


def test_the_rows_of_money_add_up_to_its_sums_and_download(officer):
    client, days = client_for(officer), "start=2027-01-13&end=2027-01-17"

    def what(figure):
        header, *rows = rows_of(client.get(f"/admin/regulator/rows.csv?{days}&figure={figure}"))
        return [row[header.index("what")] for row in rows]

    sums = dict(rows_of(client.get(f"/admin/regulator/totals.csv?{days}")))
    balances = [re.search(r"\$([\d.]+)", each)[1] for each in what("closing-balances")]
    assert (what("deposits"), sums["Deposits"]) == (
        ["Deposit: +$100.00", "Deposit: +$1.00"],
        "101.00",
    )
    assert sum(map(float, balances)) == float(sums["Closing"])
    assert what("opening-balances") == []
    assert "no such figure" in text_of(client.get(f"/admin/regulator/rows/?{days}&figure=x"))


def test_an_audit_answers_only_for_what_it_saw_and_found_sound(clock, settings):
    def over_the_limit():
        set_limit(player := make_player(funds=100), "wager", "month", 0)
        return spin(player, {"red": 100})

    settings.WALLET_GUARDS = []
    seen, sound = over_the_limit(), make_player(funds=200)
    set_limit(sound, "wager", "month", 150)
    spin(sound, {"red": 100})
    settings.CASHIER = "bank"
    announced = deposit(waiting := make_player(), 500)
    clock.wait(days=2)
    run_and_record(audit := AuditRun(started_at=clock.now))
    clock.wait(hours=2)
    time_out(waiting)
    confirm_deposit(announced, received=500)
    later = spin(sound, {"red": 100})

    totals = evidence.site_totals(JANUARY)

    assert (totals.audit, audit.unsound) == (audit, [seen.player_id])
    assert [each.record.split()[1] for each in totals.breaches] == [
        str(each.id) for each in (seen, announced, later)
    ]
    AuditRun.objects.update(finished_at=JANUARY.end)  # as a wrong clock would date it
    unaided = recheck(JANUARY)
    assert (unaided.audit, set(unaided.breaches)) == (None, set(totals.breaches))
