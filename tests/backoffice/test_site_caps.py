"""Caps for everyone: whom they bind, who may change them, and how past play is judged."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from backoffice import interventions
from backoffice.audit.recheck import breaches_between
from backoffice.audit.run import run_audit
from backoffice.limits import site_caps
from casino.models import AuditEvent
from casino.refusals import Refusal
from responsible_gaming.models import SiteCap
from responsible_gaming.usage import uses_before
from tests.support.oversight import cap_everyone, loosen_for_everyone, record_check
from tests.support.pages import Form, client_for, text_of
from tests.support.players import deposit, dollars, make_player, make_staff, spin
from tests.support.protection import refused, set_limit

pytestmark = pytest.mark.usefixtures("db")


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value


def faults():
    return [fault.problem for fault in run_audit().faults]


def test_the_lowest_applies_and_the_page_and_the_refusal_say_which(clock):
    player = make_player(date_of_birth=date(2005, 1, 1))
    officer = {"actor": make_staff("Compliance"), "player": player, "reason": "Losses"}
    terms = {"kind": "deposit", "period": "day"}
    steps = {
        "our cap for all players": lambda most: cap_everyone("deposit", "day", most),
        "your own limit": lambda most: set_limit(player, "deposit", "day", most),
        "a cap that we have set": lambda most: interventions.set_cap(cap=most, **officer, **terms),
        "players under 25": lambda most: cap_everyone(
            "deposit", "day", most, "under_age", under_age=25
        ),
        "identity we have not checked": lambda most: cap_everyone(
            "deposit", "day", most, "unchecked"
        ),
    }
    for most, (words, lower) in zip(range(900, 0, -100), steps.items(), strict=False):
        lower(most)
        refusal = refusal_of(deposit, player, most + 1)

        assert (refusal.code, refusal.details["remaining"]) == ("deposit_limit", most)
        assert words in refusal.message
        assert words in text_of(client_for(player).get("/protection/"))


def test_a_cap_ends_with_a_birthday_or_a_check_and_returns_when_the_check_expires(clock):
    player = make_player(date_of_birth=date(2002, 1, 14), funds=dollars(100))
    cap_everyone("wager", "day", 100, "under_age", under_age=25)
    cap_everyone("wager", "day", 200, "unchecked")
    assert refused(spin, player, {"red": 200}) == "wager_limit"
    clock.wait(days=1)
    spin(player, {"red": 200})
    assert refused(spin, player, {"red": 100}) == "wager_limit"
    record_check(player, valid_until=timezone.localdate())
    spin(player, {"red": 500})
    clock.wait(days=1)

    assert refused(spin, player, {"red": 300}) == "wager_limit"
    assert faults() == []


def test_a_looser_cap_takes_a_second_person_and_the_cap_that_they_saw(clock, player):
    one, other = make_staff("Compliance"), make_staff("Compliance")
    cap_everyone("deposit", "week", 500)
    first = cap_everyone("deposit", "week", 900, actor=one)

    assert refused(deposit, player, 600) == "deposit_limit"
    assert refused(site_caps.approve, actor=one, proposal=first) == "needs_second_person"
    assert refused(site_caps.approve, actor=make_staff("Finance"), proposal=first) == "forbidden"
    assert refused(cap_everyone, "loss", "day", 1, actor=make_staff("Operator")) == "forbidden"
    cap_everyone("deposit", "week", 400)
    assert refused(site_caps.approve, actor=other, proposal=first) == "cannot_do"
    site_caps.reject(actor=other, proposal=first, note="It has changed")

    removal = cap_everyone("deposit", "week", None, actor=one)
    site_caps.approve(actor=other, proposal=removal)
    clock.wait(seconds=1)

    deposit(player, dollars(500))
    assert refused(site_caps.approve, actor=other, proposal=removal) == "cannot_do"
    assert list(SiteCap.objects.order_by("pk").values_list("amount", flat=True)) == [500, 400, None]
    assert AuditEvent.objects.filter(action__contains="site_cap").count() == 6


def test_the_desk_previews_a_cap_and_sets_it_once(clock, funded):
    desk = client_for(make_staff("Compliance"))
    path = "/admin/caps/set/?group=everyone&under_age=25&kind=deposit&period=day&amount=5"
    make_player()
    preview = desk.get(path)
    sent = Form(preview).values | {"reason": "Policy"}

    assert "binds 2 players. It is lower than what 2 of them have now, and 1 will" in text_of(
        preview
    )
    assert [desk.post(path, sent).url for _ in range(2)] == ["/admin/caps/"] * 2
    assert str(SiteCap.objects.get()) == "Daily deposit cap for all players: $5.00"
    assert "needs one from 19" in text_of(
        desk.get(path.replace("everyone&under_age=25", "under_age"))
    )


def test_a_lower_cap_lapses_a_pending_deposit_that_no_longer_fits(player, settings):
    settings.CASHIER = "bank"
    deposit(player, dollars(40))
    deposit(player, dollars(40))
    cap_everyone("deposit", "month", dollars(50))

    assert [each.status for each in player.payments.order_by("created_at")] == ["pending", "lapsed"]


def test_past_play_is_judged_by_the_caps_and_the_birth_date_of_its_moment(clock, funded):
    before = spin(funded, {"red": 900})
    cap_everyone("wager", "day", 1000)
    cap_everyone("wager", "day", 100, "under_age", under_age=25)
    clock.wait(seconds=1)
    under = spin(funded, {"red": 100})
    loosen_for_everyone("wager", "day", 2000)
    clock.wait(seconds=1)
    after = spin(funded, {"red": 500})
    interventions.correct_identity(
        actor=make_staff("Compliance"),
        player=funded,
        first_name="Pat",
        last_name="Young",
        date_of_birth=date(2006, 1, 1),
        reason="Passport",
    )

    assert [
        [use.limit.in_force for use in uses_before(funded, round.played_at)]
        for round in (before, under, after)
    ] == [[], [1000], [2000]]
    page = client_for(make_staff("Support")).get(f"/admin/fairness/round/{under.pk}/")
    assert "Cap for all players – $10.00 $9.00 $1.00" in text_of(page)
    assert refused(spin, funded, {"red": 100}) == "wager_limit"
    assert faults() == []


def test_the_audit_finds_play_past_a_cap_and_a_cap_loosened_by_one_person(clock, funded):
    start = timezone.now()
    clock.wait(seconds=1)
    spin(funded, {"red": 900})
    clock.wait(seconds=1)
    forged = {"group": "everyone", "kind": "wager", "period": "day", "actor": make_staff()}
    SiteCap.objects.create(**forged, amount=500, at=start)
    SiteCap.objects.create(**forged, amount=None, at=timezone.now())
    passed = "It passed the daily wager limit of $5.00, the cap for all players."

    assert faults() == ["No second person approved loosening it.", passed]
    assert [each.problem for each in breaches_between(start, start + timedelta(1))] == [passed]


def test_caps_and_a_required_check_cost_a_spin_no_statement(funded, settings):
    def statements():
        with CaptureQueriesContext(connection) as run:
            spin(funded, {"17": 100})
        return sum(each["sql"].lstrip().startswith("SELECT") for each in run)

    statements()
    before = statements()
    settings.IDENTITY_CHECK_REQUIRED = True
    record_check(funded)
    cap_everyone("loss", "day", dollars(500))
    cap_everyone("time", "week", 500, "under_age", under_age=99)

    assert statements() == before == 1


@pytest.mark.slow
def test_no_spin_slips_past_a_cap_that_is_set_while_players_spin(transactional_db):
    players, officer = [make_player(funds=dollars(500)) for _ in range(3)], make_staff("Compliance")

    def play(player):
        with suppress(Refusal):
            for _ in range(400):
                spin(player, {"red": 100})
        connection.close()

    with ThreadPoolExecutor() as pool:
        playing = [pool.submit(play, each) for each in players]
        spin(players[0], {"red": 100})
        cap_everyone("wager", "month", 0, actor=officer)

    assert [each.result() for each in playing] == [None] * 3
    assert faults() == []
