"""Holds on payouts, and a shared bank account as a ground for an identity match."""

from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from backoffice import cashier, interventions, tasks
from backoffice.due import due_for
from backoffice.models import ScreeningDue
from backoffice.payouts import batches, holds
from backoffice.refusals import CannotDo
from casino.refusals import Forbidden
from responsible_gaming.records import own_data
from responsible_gaming.tasks import look_for_markers
from tests.support.clients import Api, refusal
from tests.support.pages import client_for, text_of
from tests.support.payouts import (
    approved_batch,
    fund,
    give_account,
    hold,
    iban_of,
    make_batch,
    turn_holds_on,
)
from tests.support.players import deposit, dollars, make_player, make_staff, spin, withdraw
from tests.support.protection import exclude, time_out
from tests.support.statements import PAYER_IBAN, camt, entry_for, imported


def regular(payer="MUELLER JOERG"):
    """Jörg deposits 100 from his own account, gives that account, and stakes half."""
    player = make_player(first_name="Jörg", last_name="Müller")
    line = entry_for(deposit(player, dollars(100)), name=payer, account=iban_of(player.pk))
    imported(camt(line))
    give_account(player)
    spin(player, {"red": dollars(25), "black": dollars(25)})
    return player


def reasons(withdrawal):
    return [reason for each in withdrawal.holds.filter(released_at=None) for reason in each.reasons]


def release(withdrawal):
    open_hold = withdrawal.holds.get(released_at=None)
    holds.release(actor=make_staff("Compliance"), hold=open_hold, reason="Spoke to them")


def with_another_holder(player):
    give_account(player, holder="Anna Berg")


def with_a_shared_account(player):
    give_account(make_player(), iban=iban_of(player.pk))


def with_a_new_account(player):
    give_account(player, iban=PAYER_IBAN)


def with_another_payer(player):
    imported(camt(entry_for(deposit(player, 100), name="Anna Berg")))
    spin(player, {"red": 100})


@pytest.mark.parametrize(
    ("change", "rules", "reason"),
    [
        (lambda player: fund(player, 100), {}, "$50.00 was staked after deposits of $101.00"),
        (with_another_holder, {}, "holder is not the player"),
        (with_another_payer, {}, "payer of a deposit is not the player"),
        (with_a_shared_account, {}, "Another player has the same bank account"),
        (with_a_new_account, {}, "changed in the last day"),
        (lambda player: None, {"threshold": 9999}, "deposits came to $100.00 in 30 days"),
        (lambda player: withdraw(player, 100), {"threshold": 150}, "withdrawals came to $2.00"),
    ],
)
def test_each_ground_holds_once_compliance_turns_the_rules_on(bank, change, rules, reason):
    change(player := regular())
    before = withdraw(player, 100)
    assert reasons(before) == []

    turn_holds_on(**rules)

    assert reason in " ".join(reasons(before))


def test_an_ordinary_withdrawal_is_not_held_nor_one_a_day_after_a_change(bank, clock):
    turn_holds_on(threshold=dollars(100))
    player = regular()
    assert reasons(first := withdraw(player, 100)) == []

    with_a_new_account(player)
    assert reasons(first) == ["The payout account changed in the last day."]
    clock.wait(hours=24, seconds=1)

    assert reasons(withdraw(player, 100)) == []


def test_a_held_payout_cannot_be_paid_until_its_release_which_is_on_record(finance):
    turn_holds_on()
    held = withdraw(player := regular(payer="Anna Berg"), 100)
    with pytest.raises(CannotDo):
        make_batch(finance, held)
    with pytest.raises(CannotDo, match="Compliance holds"):
        cashier.pay_withdrawal(actor=finance, payment=held)
    with pytest.raises(Forbidden):
        holds.release(actor=finance, hold=held.holds.get(), reason="In a hurry")

    release(held)

    assert player.audit_events.get(action="payout_released").reason == "Spoke to them"
    assert make_batch(finance, held, withdraw(player, 100)).payouts.count() == 2


def test_what_another_player_does_later_is_found_by_the_sweep_and_before_paying(finance):
    turn_holds_on()
    owed = withdraw(player := regular(), 100)
    with_a_shared_account(player)
    with pytest.raises(CannotDo):
        cashier.pay_withdrawal(actor=finance, payment=owed)
    with pytest.raises(CannotDo):
        make_batch(finance, owed)

    tasks.screen_payouts()

    assert len(reasons(owed)) == 1


def with_a_new_name(player):
    interventions.correct_identity(
        actor=make_staff("Compliance"),
        player=player,
        first_name="Anna",
        last_name="Berg",
        date_of_birth=player.date_of_birth,
        reason="Passport",
    )


def with_a_deposit_by_another_from_the_account(player):
    imported(camt(entry_for(deposit(make_player(), 100), account=iban_of(player.pk))))


def sweep():
    look_for_markers()
    tasks.screen_payouts()


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (with_a_new_name, "holder is not the player"),
        (with_another_payer, "payer of a deposit is not the player"),
        (with_a_shared_account, "the same bank account"),
        (with_a_deposit_by_another_from_the_account, "the same bank account"),
    ],
)
def test_the_sweep_finds_each_ground_that_comes_while_a_withdrawal_waits(bank, change, reason):
    turn_holds_on()
    owed = withdraw(player := regular(), 100)
    sweep()
    change(player)
    assert reasons(owed) == []

    sweep()

    assert reason in " ".join(reasons(owed))
    assert not ScreeningDue.objects.exists()


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_ground_that_came_during_a_batch_holds_once_the_payout_leaves_it(finance, by_hand):
    turn_holds_on()
    batch = make_batch(finance, owed := withdraw(player := regular(), 100))
    with_a_shared_account(player)
    sweep()
    assert reasons(owed) == []

    if by_hand:
        hold(owed)
    else:
        batches.cancel(actor=finance, batch=batch, reason="Wrong day")
    sweep()

    assert "the same bank account" in " ".join(reasons(owed))


def test_a_screening_that_fails_is_tried_again(bank):
    turn_holds_on()
    owed = withdraw(player := regular(), 100)
    with_a_shared_account(player)
    with mock.patch.object(holds, "screen", side_effect=RuntimeError):
        sweep()

    sweep()

    assert len(reasons(owed)) == 1


def test_the_player_sees_that_it_is_being_checked_and_nowhere_why(player, clock):
    compliance = make_staff("Compliance")
    hold(withdraw(fund(player, 100), 100), actor=compliance, reason="Suspected laundering")
    api = Api(player)

    page, listed = text_of(api.client.get("/wallet/")), api.get("wallet/payments/")

    assert "is being checked" in page
    assert listed.json()["results"][0]["is_being_checked"] is True
    data = "".join(str(part) for _, parts in own_data(player) for part in parts)
    assert "launder" not in page + listed.text + api.get("notices/").text + data
    clock.wait(days=3)
    [item] = due_for(compliance, timezone.now()).items
    assert (item.kind, item.about, item.is_overdue) == ("Held payout", "Suspected laundering", True)


def test_a_hold_takes_a_payout_out_of_a_batch_until_that_is_approved(finance):
    player = regular()
    batch = make_batch(finance, late := withdraw(player, 100))

    hold(late)

    with pytest.raises(CannotDo, match="Nothing in this batch"):
        batches.approve(actor=make_staff("Finance"), batch=batch)
    release(late)
    approved_batch(finance, late)
    with pytest.raises(CannotDo, match="gone to the bank"):
        hold(late)


def test_the_desk_recommends_the_rules_until_both_are_on(bank):
    desk = client_for(make_staff("Compliance"))
    turn_holds_on(matches_accounts=False)
    assert "We recommend" in text_of(desk.get("/admin/"))

    turn_holds_on()

    assert "We recommend" not in text_of(desk.get("/admin/"))


@pytest.mark.parametrize("last", ["rule", "break", "account", "deposit"])
def test_an_account_shared_with_someone_on_a_break_holds_whatever_comes_last(player, last):
    other = make_player()
    give_account(other, iban=PAYER_IBAN)
    steps = {
        "rule": turn_holds_on,
        "break": lambda: (time_out if last == "account" else exclude)(other),
        "account": lambda: give_account(player, iban=PAYER_IBAN),
    }
    if last == "deposit":
        del steps["account"]
        steps["deposit"] = lambda: imported(camt(entry_for(deposit(player, 100))))
    final = steps.pop(last)
    for step in steps.values():
        step()
    assert not player.matches.exists()

    final()

    assert player.matches.values_list("other", "ground").get() == (other.pk, "bank")
    assert refusal(Api(player).post("wallet/deposits/", {"amount": 100}))[1] == "under_review"


def test_a_hold_falls_due_by_the_real_time_though_the_players_clock_is_ahead(bank, clock):
    player, right = regular(), clock.now
    clock.set(right + timedelta(days=365))
    with_another_holder(player)
    withdrawal = withdraw(player, dollars(1))
    clock.set(right + timedelta(seconds=1))

    turn_holds_on(due_days=2)

    assert withdrawal.holds.get().due_at - right < timedelta(days=2, minutes=1)
