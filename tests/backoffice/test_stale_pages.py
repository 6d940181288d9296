"""Forms as a browser sends them: twice, or after a colleague has changed what they showed."""

from functools import partial

import pytest

from backoffice import interventions, proposals, staff
from backoffice.models import Proposal
from casino.models import AuditEvent
from responsible_gaming import cases
from responsible_gaming.models import HelpLink, Thresholds
from roulette.models import Table
from roulette.table_changes import set_status
from tests.support.clients import at_once
from tests.support.desk import address, routes
from tests.support.pages import Form, client_for, text_of
from tests.support.players import balance, dollars, make_player, make_staff, rig, spin
from tests.support.protection import exclude, refused

pytestmark = pytest.mark.usefixtures("clock", "db")

STALE = "changed while your page was open"


def opened(client, path):
    """Open a form now, and get the function that sends it later."""
    values = Form(client.get(path)).values
    return lambda **typed: client.post(path, values | typed)


@pytest.fixture
def records(fill_desk):
    """Ask for it before `owner`: it moves the clock past the end of a sign-in."""
    return fill_desk()


@pytest.fixture
def boss():
    return make_staff(is_superuser=True)


@pytest.fixture
def owner():
    return client_for(make_staff(is_superuser=True))


WHY = {"reason": "Why"}
LINK = {"name": "Local", "url": "https://example.org", **WHY}
TYPED = {
    "casino_player_note": {"text": "Called"},
    "casino_player_contact": {"summary": "Called"},
    "casino_player_time-out": {"hours": "24", **WHY},
    "casino_player_exclude": {"months": "6", **WHY},
    "casino_player_cap": {"cap": "5", **WHY},
    "casino_player_suspend": WHY,
    "casino_player_unsuspend": WHY,
    "casino_player_correct": {"first_name": "Other", **WHY},
    "casino_player_adjust": {"sign": "1", "amount": "7", **WHY},
    "fairness_round_void": WHY,
    "responsible_gaming_case_assign": {},
    "responsible_gaming_returnrequest_approve": WHY,
    "responsible_gaming_identitymatch_confirm": WHY,
    "backoffice_proposal_approve": {},
    "wallet_payment_reject": {"sent_back": "20", **WHY},
    "responsible_gaming_thresholds_edit": {"nights": "2", **WHY},
    "responsible_gaming_helplink_add": LINK,
    "responsible_gaming_helplink_edit": LINK,
    "responsible_gaming_helplink_remove": WHY,
    "backoffice_staffmember_edit": {"first_name": "Other", **WHY},
    "roulette_table_change": {"name": "Other"},
}


@pytest.mark.slow
def test_a_double_click_acts_once_and_leads_to_the_same_page(records, owner):
    assert TYPED.keys() <= routes().keys()
    for name, typed in TYPED.items():
        send = opened(owner, address(name, records))
        events = AuditEvent.objects.count()

        first, second = send(**typed), send(**typed)

        assert (first.status_code, second.status_code) == (302, 302), name
        assert (second.url, AuditEvent.objects.count()) == (first.url, events + 1), name


@pytest.mark.django_db(transaction=True)
def test_clicks_that_arrive_together_act_once(player, boss):
    path = f"/admin/casino/player/{player.pk}/contact/"
    sent = Form(client_for(boss).get(path)).values | {"summary": "Called"}
    tabs = [client_for(boss) for _ in range(4)]

    answers = at_once(partial(tab.post, path, sent) for tab in tabs)

    assert ([each.status_code for each in answers], player.contacts.count()) == ([302] * 4, 1)


def test_a_refused_form_or_other_words_can_still_be_sent(player, owner):
    send = opened(owner, f"/admin/casino/player/{player.pk}/note/")

    statuses = [send(text=text).status_code for text in ("", "", "One", "Two")]

    assert (statuses, player.notes.count()) == ([200, 200, 302, 302], 2)


def test_an_old_staff_form_does_not_switch_anyone_back_on(owner):
    member = make_staff("Support", "Finance")
    path = f"/admin/backoffice/staffmember/{member.pk}/edit/"
    send = opened(owner, path)
    opened(owner, path)(is_active="", roles=["Support"], reason="Left")

    page = send(first_name="Patricia", reason="A typo")
    member.refresh_from_db()
    assert "“Can sign in” is now no" in text_of(page)
    assert (member.first_name, member.is_active) == ("Pat", False)

    assert owner.post(path, Form(page).values).status_code == 302
    member.refresh_from_db()
    assert (member.first_name, member.is_active, member.groups.count()) == ("Patricia", False, 1)


def test_an_old_table_form_does_not_open_a_paused_table(owner):
    table = Table.objects.get(slug="european")
    path = f"/admin/roulette/table/{table.pk}/change/"
    send = opened(owner, path)
    set_status(slug="european", status="paused", actor=None)

    page = send(max_spots="50")
    assert "“Status” is now paused" in text_of(page)
    assert owner.post(path, Form(page).values).status_code == 302

    table.refresh_from_db()
    assert (table.status, table.max_spots) == ("paused", 50)


def test_an_old_list_does_not_bring_a_retired_table_back(owner):
    table = Table.objects.get(slug="european")
    send = opened(owner, "/admin/roulette/table/")
    set_status(slug="european", status="retired", actor=None)

    send(action="pause", _selected_action=table.pk)
    assert Table.objects.get(pk=table.pk).status == "retired"

    opened(owner, "/admin/roulette/table/")(action="pause", _selected_action=table.pk)
    assert Table.objects.get(pk=table.pk).status == "paused"


@pytest.mark.slow
def test_no_form_overwrites_what_a_colleague_has_just_done(records, owner, boss):
    colleague = client_for(boss)
    theirs = {
        "responsible_gaming_thresholds_edit": {"loss": "5", **WHY},
        "responsible_gaming_helplink_edit": {"position": "0", **WHY},
        "responsible_gaming_case_assign": {},
        "casino_player_correct": {"last_name": "Theirs", **WHY},
        "casino_player_cap": {"cap": "9", **WHY},
        "casino_player_adjust": {"sign": "1", "amount": "6", **WHY},
        "casino_player_time-out": TYPED["casino_player_time-out"],
        "casino_player_exclude": TYPED["casino_player_exclude"],
    }
    for name, typed in theirs.items():
        path = address(name, records)
        send = opened(owner, path)
        assert opened(colleague, path)(**typed).status_code == 302
        events = AuditEvent.objects.count()

        assert STALE in text_of(send(**TYPED[name])), name
        assert AuditEvent.objects.count() == events
    assert Thresholds.objects.get().loss == dollars(5)


def test_a_link_that_was_removed_is_not_saved_back(owner, boss):
    path = f"/admin/responsible_gaming/helplink/{HelpLink.objects.first().pk}"
    send = opened(owner, f"{path}/edit/")
    opened(client_for(boss), f"{path}/remove/")(**WHY)

    assert "was removed while your page was open" in text_of(owner.get(send(**LINK).url))
    assert not HelpLink.objects.filter(name="Local").exists()


def test_a_case_is_not_closed_on_a_marker_that_nobody_saw(records, owner, clock):
    send = opened(owner, address("responsible_gaming_case_close", records))
    cases.raise_markers(records.player, {"chasing": "10 deposits."}, clock.now)

    assert "Chasing" in text_of(send(outcome="no_concern", note="Fine"))
    assert cases.open_case(records.player)


def test_a_match_is_not_cleared_after_a_colleague_kept_the_hold(player, owner, boss, clock):
    exclude(make_player(last_name=player.last_name))
    match = player.matches.get()
    proposal = interventions.propose_clearing(actor=boss, match=match, reason="Twins")
    path = f"/admin/backoffice/proposal/{proposal.pk}/"
    send = opened(owner, f"{path}approve/")
    interventions.confirm_match(actor=make_staff("Compliance"), match=match, reason="Same")

    assert "has chosen to keep the hold" in text_of(send())
    assert "This can no longer be approved" in text_of(owner.get(path))
    assert player.matches.get().status == "confirmed"

    proposals.reject(actor=boss, proposal=proposal, note="Out of date")
    anew = interventions.propose_clearing(actor=boss, match=match, reason="Saw both passports")
    proposals.approve(actor=make_staff("Compliance"), proposal=anew)
    assert player.matches.get().status == "cleared"


def test_a_match_is_not_cleared_after_a_name_was_corrected(player, boss):
    exclude(make_player(last_name=player.last_name))
    proposal = interventions.propose_clearing(actor=boss, match=player.matches.get(), reason="x")
    names = {"first_name": "Pat", "last_name": "New", "date_of_birth": player.date_of_birth}
    interventions.correct_identity(actor=boss, player=player, reason="ID", **names)

    colleague = make_staff("Compliance")
    assert refused(proposals.approve, actor=colleague, proposal=proposal) == "cannot_do"


def test_an_approver_is_shown_what_happened_since_the_proposal(player, owner, clock):
    proposer = make_staff("Compliance")
    interventions.suspend(actor=proposer, player=player, reason="Worried")
    proposal = interventions.propose_end_of_suspension(actor=proposer, player=player, reason="Ok")
    path = f"/admin/backoffice/proposal/{proposal.pk}/approve/"
    send = opened(owner, path)
    clock.wait(minutes=1)
    cases.raise_markers(player, {"chasing": "10 deposits."}, clock.now)
    names = {"first_name": "Pat", "last_name": "Gone", "roles": [], "reason": "Left"}
    staff.change_member(actor=make_staff("Operator"), member=proposer, is_active=False, **names)

    page = send()

    for news in (STALE, "A marker was raised: Chasing", "is no longer in Compliance"):
        assert news in text_of(page)
    assert Proposal.objects.get().is_open
    assert owner.post(path, Form(page).values).status_code == 302


def test_a_void_moves_only_what_its_approver_saw(funded, owner, boss):
    rig(funded, 0, 1)
    round = spin(funded, {"red": dollars(10)}, table="french")
    proposal = proposals.propose_void(actor=boss, round=round, reason="Fault")
    send = opened(owner, f"/admin/backoffice/proposal/{proposal.pk}/approve/")
    spin(funded, {}, table="french")

    assert "“A void would move” is now $0.00" in text_of(send())
    assert (Proposal.objects.get().is_open, balance(funded)) == (True, dollars(1000))
