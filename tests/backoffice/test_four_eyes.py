from functools import partial

import pytest
from django.db import IntegrityError, transaction

from backoffice import cashier, interventions, proposals, staff
from backoffice.audit import run_audit
from backoffice.models import Proposal
from casino.refusals import Refusal
from fairness.export import history
from responsible_gaming.closing import close_account
from tests.support.clients import at_once
from tests.support.pages import client_for, text_of
from tests.support.players import (
    balance,
    deposit,
    dollars,
    make_player,
    make_staff,
    rig,
    rotate,
    spin,
    withdraw,
)
from tests.support.processes import fairwheel
from tests.support.protection import exclude, lose, refused, set_limit, time_out, win
from wallet.ledger import wallet_of

pytestmark = pytest.mark.django_db

RED = {"red": 100}


def an_adjustment(actor, player):
    proposal = proposals.propose_adjustment(actor=actor, player=player, amount=500, reason="Why")
    return proposal, lambda: balance(player) == dollars(1005)


def a_void(actor, player):
    proposal = proposals.propose_void(actor=actor, round=win(player, 500), reason="Why")
    return proposal, lambda: balance(player) == dollars(1000)


def a_looser_cap(actor, player):
    cap = partial(interventions.set_cap, actor=actor, player=player, kind="wager", period="day")
    assert cap(cap=0, reason="Why") is None
    return cap(cap=None, reason="Why"), partial(can_play, player)


def the_end_of_a_suspension(actor, player):
    interventions.suspend(actor=actor, player=player, reason="Why")
    proposal = interventions.propose_end_of_suspension(actor=actor, player=player, reason="Why")
    return proposal, partial(can_play, player)


def a_cleared_match(actor, player):
    exclude(make_player(last_name=player.last_name))
    proposal = interventions.propose_clearing(actor=actor, match=player.matches.get(), reason="Why")
    return proposal, partial(can_play, player)


def can_play(player):
    try:
        return bool(spin(player, RED))
    except Refusal:
        return False


def void(round):
    proposal = proposals.propose_void(actor=make_staff("Finance"), round=round, reason="Fault")
    proposals.approve(actor=make_staff("Finance"), proposal=proposal)
    round.refresh_from_db()
    return round.void


@pytest.mark.parametrize(
    ("propose", "role", "other_role"),
    [
        (an_adjustment, "Finance", "Compliance"),
        (a_void, "Finance", "Compliance"),
        (a_looser_cap, "Compliance", "Finance"),
        (the_end_of_a_suspension, "Compliance", "Finance"),
        (a_cleared_match, "Compliance", "Finance"),
    ],
)
def test_it_takes_a_second_person_of_the_right_role_even_for_an_owner(
    funded, propose, role, other_role
):
    owner = make_staff(is_superuser=True)
    proposal, is_in_effect = propose(owner, funded)

    page = client_for(owner).post(f"/admin/backoffice/proposal/{proposal.pk}/approve/")
    assert "someone else has to approve it" in text_of(page)
    assert (
        refused(proposals.approve, actor=make_staff(other_role), proposal=proposal) == "forbidden"
    )
    with pytest.raises(IntegrityError), transaction.atomic():
        Proposal.objects.update(status="approved", decided_by=owner)
    assert not is_in_effect()

    proposals.approve(actor=make_staff(role), proposal=proposal)

    assert is_in_effect()
    event = funded.audit_events.get(action=f"{proposal.kind}_approved")
    assert (event.before != event.after, event.reason) == (True, "")


@pytest.mark.django_db(transaction=True)
def test_people_who_approve_at_once_apply_it_once(funded):
    proposal, is_in_effect = an_adjustment(make_staff("Finance"), funded)
    colleagues = [client_for(make_staff("Finance")) for _ in range(6)]
    path = f"/admin/backoffice/proposal/{proposal.pk}/approve/"

    answers = at_once(partial(colleague.post, path) for colleague in colleagues)

    assert sorted(answer.status_code for answer in answers) == [200] * 5 + [302]
    assert is_in_effect()


def test_a_cap_that_was_tightened_meanwhile_is_not_loosened(funded):
    actor = make_staff("Compliance")
    cap = partial(interventions.set_cap, actor=actor, player=funded, kind="loss", period="day")
    cap(cap=500, reason="Worried")
    proposal = cap(cap=900, reason="Less worried")
    cap(cap=100, reason="More worried")

    assert (
        refused(proposals.approve, actor=make_staff("Compliance"), proposal=proposal) == "cannot_do"
    )


def test_a_match_is_not_cleared_on_what_was_known_before_an_exclusion(player):
    time_out(player)
    twin = make_player(last_name=player.last_name)
    match = twin.matches.get()
    proposal = interventions.propose_clearing(
        actor=make_staff("Compliance"), match=match, reason="x"
    )
    exclude(player)

    assert (
        refused(proposals.approve, actor=make_staff("Compliance"), proposal=proposal) == "cannot_do"
    )


def test_an_owner_can_neither_lift_an_exclusion_nor_shorten_a_wait(funded):
    one, two = (make_staff(is_superuser=True) for _ in range(2))
    waiting = make_player()
    set_limit(waiting, "deposit", "day", 100)
    set_limit(waiting, "deposit", "day", None)
    exclude(funded)

    proposals.approve(actor=two, proposal=the_end_of_a_suspension(one, funded)[0])
    interventions.set_cap(
        actor=one, player=waiting, kind="deposit", period="day", cap=10**6, reason="Higher"
    )

    assert refused(spin, funded, RED) == "self_excluded"
    assert refused(deposit, waiting, 500) == "deposit_limit"


def test_a_players_account_cannot_be_made_staff(player):
    names = {"actor": make_staff(is_superuser=True), "first_name": "A", "last_name": "B"}

    add = partial(staff.add_member, **names, roles=["Finance"], password="x")
    change = partial(staff.change_member, **names, roles=["Finance"], is_active=True, reason="x")

    assert refused(add, email=player.email.upper()) == "invalid"
    assert refused(change, member=player) == "cannot_do"


# Voids


@pytest.mark.parametrize(
    ("then", "moved"), [(None, 1000), (1, 0), (2, 1000)], ids=["waiting", "freed", "lost"]
)
@pytest.mark.slow
def test_a_void_gives_a_prisoners_stake_back_once_and_the_export_still_verifies(
    funded, tmp_path, then, moved
):
    rig(funded, 0, *[then] if then else [])
    round = spin(funded, {"red": 1000}, table="french")
    if then:
        spin(funded, {}, table="french")

    assert void(round).amount == moved

    assert (balance(funded), wallet_of(funded).on_table) == (dollars(1000), 0)
    assert refused(void, round) == "cannot_do"
    assert run_audit().faults == []
    rotate(funded)
    (tmp_path / "history.json").write_text("".join(history(funded)))
    assert fairwheel("verify", tmp_path / "history.json").returncode == 0


def test_a_void_takes_no_more_than_the_balance_and_records_the_shortfall(funded):
    round = win(funded, dollars(50))
    withdraw(funded, dollars(1030))

    undone = void(round)

    assert (undone.amount, undone.shortfall, balance(funded)) == (dollars(-20), dollars(30), 0)


def test_a_void_leaves_the_use_of_limits_as_it_was(funded):
    void(win(funded, dollars(10)))
    void(lose(funded, dollars(30)))

    used = [set_limit(funded, kind, "month", dollars(50)).used for kind in ("loss", "wager")]
    assert used == [dollars(20), dollars(40)]


def test_a_credit_to_a_closed_account_is_paid_out(player):
    close_account(player=player)

    proposals.approve(
        actor=make_staff("Finance"), proposal=an_adjustment(make_staff("Finance"), player)[0]
    )

    assert (balance(player), player.payments.get().amount) == (0, 500)


# The bank cashier


@pytest.fixture
def bank(settings):
    settings.CASHIER = "bank"


def test_a_pending_deposit_counts_against_limits_until_it_is_rejected(bank, player):
    set_limit(player, "deposit", "month", dollars(100))
    payment = deposit(player, dollars(100))
    assert refused(deposit, player, dollars(1)) == "deposit_limit"

    cashier.reject_deposit(actor=make_staff("Finance"), payment=payment, sent_back=0, reason="None")

    deposit(player, dollars(100))


@pytest.mark.django_db(transaction=True)
def test_confirming_twice_at_once_credits_once(bank, player):
    path = f"/admin/wallet/payment/{deposit(player, dollars(40)).pk}/confirm/"
    colleagues = [client_for(make_staff("Finance")) for _ in range(4)]

    at_once(partial(each.post, path, {"received": "40"}) for each in colleagues)

    assert (balance(player), player.audit_events.count()) == (dollars(40), 1)


def test_waiting_out_a_time_out_does_not_get_its_money_credited(clock, bank, player):
    payment = deposit(player, dollars(40))
    time_out(player)
    clock.wait(hours=25)

    confirm = partial(cashier.confirm_deposit, actor=make_staff("Finance"), received=dollars(40))
    assert refused(confirm, payment=payment) == "cannot_do"
    assert confirm(payment=deposit(player, dollars(40)))


def test_money_that_arrives_during_an_exclusion_is_sent_back(bank, player):
    path = f"/admin/wallet/payment/{deposit(player, dollars(40)).pk}"
    exclude(player)
    finance = client_for(make_staff("Finance"))

    assert "send the money back" in text_of(finance.post(f"{path}/confirm/", {"received": "40"}))
    finance.post(f"{path}/reject/", {"sent_back": "40", "reason": "Excluded"})

    assert (balance(player), player.payments.get().status) == (0, "rejected")
    assert player.audit_events.get().after["sent_back"] == "$40.00"
    assert not player.attempts.exists()
