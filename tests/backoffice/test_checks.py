"""Checks of identity and funds: what waits for one, what voids one, and finding a child."""

from datetime import date, timedelta

import pytest
from django.utils import timezone

from backoffice import checks, interventions, proposals
from backoffice.audit.run import run_audit
from backoffice.evidence import player_evidence
from responsible_gaming.periods import span_of
from responsible_gaming.records import own_data
from tests.support.oversight import record_check
from tests.support.pages import Form, client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff, spin, withdraw
from tests.support.protection import lose, refused, set_limit, time_out

pytestmark = pytest.mark.usefixtures("db", "clock")


def correct(player, **changes):
    details = {name: getattr(player, name) for name in ("first_name", "last_name", "date_of_birth")}
    interventions.correct_identity(
        actor=make_staff("Compliance"), player=player, reason="Their papers", **details | changes
    )


def waiting():
    return [(each, each.due_at.date()) for each in checks.queue(timezone.now())]


def test_a_required_check_holds_up_deposits_and_spins_and_nothing_else(funded, api, settings):
    assert waiting() == []
    settings.IDENTITY_CHECK_REQUIRED = True

    answer = api.post("wallet/deposits/", {"amount": 100})
    assert (answer.status_code, answer.json()["code"]) == (422, "identity_unverified")
    assert refused(spin, funded, {"red": 100}) == "identity_unverified"
    assert waiting() == [(funded, date(2027, 1, 16))]
    set_limit(funded, "loss", "day", 500)
    withdraw(funded, 100)
    time_out(make_player())

    record_check(funded, kind="funds")
    record_check(funded, "failed")
    assert refused(deposit, funded, 100) == "identity_unverified"
    record_check(funded)
    deposit(funded, 100)
    spin(funded, {"red": 100})
    assert "We have checked your identity" in funded.notices.latest("created_at").message


def test_a_check_counts_through_its_last_day_and_joins_the_queue_before(player, clock, settings):
    settings.IDENTITY_CHECK_REQUIRED = True
    record_check(player, valid_until=date(2027, 3, 1))
    assert waiting() == []

    clock.set("2027-03-01T23:59:59Z")
    deposit(player, 100)
    assert waiting() == [(player, date(2027, 3, 2))]
    clock.wait(seconds=1)
    assert refused(deposit, player, 100) == "identity_unverified"
    assert refused(record_check, player, valid_until=date(2027, 3, 1)) == "invalid"


@pytest.mark.parametrize("change", [{"last_name": "New"}, {"date_of_birth": date(1980, 1, 1)}])
def test_a_change_of_name_or_birth_date_voids_the_identity_check(player, settings, change):
    settings.IDENTITY_CHECK_REQUIRED = True
    record_check(player)
    record_check(player, kind="funds")
    correct(player)
    deposit(player, 100)

    correct(player, **change)

    assert refused(deposit, player, 100) == "identity_unverified"
    assert {each.kind: each.result for each in player.checks.current()} == {
        "identity": "void",
        "funds": "passed",
    }
    assert waiting() == [(player, timezone.localdate() + timedelta(days=3))]


def test_a_child_is_suspended_and_their_case_stays_open_until_their_deposits_are_back():
    child, officer = make_player(funds=dollars(100)), make_staff("Compliance")
    withdraw(child, dollars(10))
    lose(child, dollars(25))
    desk, path = client_for(officer), f"/admin/casino/player/{child.pk}/check/"
    sent = Form(desk.get(path)).values | {"result": "under_age", "saw": "A school card"}

    page = text_of(desk.post(path, sent, follow=True))

    assert refused(spin, child, {"red": 100}) == "suspended"
    assert "To pay back $90.00" in page
    assert "an adjustment of +$25.00" in page
    assert not child.notices.filter(kind="about_your_play").exists()
    closing = {"actor": officer, "case": child.cases.get(), "outcome": "on_break", "note": "Done"}
    assert refused(interventions.close_case, **closing) == "not_possible"

    credit = proposals.propose_adjustment(
        actor=make_staff("Finance"), player=child, amount=dollars(25), reason="A child"
    )
    proposals.approve(actor=make_staff("Finance"), proposal=credit)
    withdraw(child, dollars(90))
    interventions.close_case(**closing)
    assert run_audit().faults == []


def test_correcting_a_birth_date_to_a_childs_is_finding_one(funded):
    correct(funded, date_of_birth=date(2011, 1, 1))

    assert refused(deposit, funded, 100) == "suspended"
    assert funded.cases.get().markers.get().kind == "under_age"
    assert refused(record_check, funded) == "cannot_do"


def test_a_childs_suspension_cannot_be_ended_even_by_an_earlier_proposal(player):
    first = {"actor": make_staff("Compliance"), "player": player, "reason": "A doubt"}
    interventions.suspend(**first)
    ending = interventions.propose_end_of_suspension(**first)
    record_check(player, "under_age")

    assert (
        refused(proposals.approve, actor=make_staff("Compliance"), proposal=ending) == "cannot_do"
    )
    proposals.reject(actor=first["actor"], proposal=ending, note="A child")
    assert refused(interventions.propose_end_of_suspension, **first) == "cannot_do"
    record_check(player)
    assert interventions.propose_end_of_suspension(**first).is_open


def test_a_check_takes_the_right_and_is_in_the_timeline_and_the_evidence(player):
    officer = make_staff("Compliance")
    assert refused(record_check, player, actor=make_staff("Support")) == "forbidden"
    assert refused(record_check, player, seen=" ") == "invalid"
    record_check(player, kind="funds", seen="Payslips", actor=officer)

    page = text_of(client_for(officer).get(f"/admin/casino/player/{player.pk}/"))
    span = span_of("day", timezone.now())
    files = dict(player_evidence(actor=officer, player=player, span=span, reason="Asked"))

    assert f"Check recorded, by {officer} (Check of source of funds)" in page
    assert f"funds,passed,,{officer},Payslips" in "".join(files["checks-by-staff.csv"])
    assert ",funds,passed,," in "".join(dict(own_data(player))["checks.csv"])


def test_without_scripts_the_table_links_an_unchecked_player_to_the_staff(funded, settings):
    settings.IDENTITY_CHECK_REQUIRED = True
    client, link = client_for(funded), '<a href="/contact/" data-contact>'
    assert link not in client.get("/roulette/european/").text

    page = client.post("/roulette/european/", {"press": "spin", "slip": "red:100", "key": "k" * 32})

    assert link in page.text
    assert "/contact/" not in text_of(page)


def test_the_wallet_tells_an_unchecked_player_what_to_do_and_still_offers_limits(player, settings):
    settings.IDENTITY_CHECK_REQUIRED = True

    page = text_of(client_for(player).get("/wallet/"))

    assert "how to show an identity document" in page
    assert "Would you like to set a deposit limit?" in page
