"""A pause that would pass a time limit, and a credit after a break: now, and in older history."""

from importlib import import_module

import pytest
from django.apps import apps

from backoffice.audit.run import run_audit
from casino.refusals import Refusal
from responsible_gaming.usage import limits_of
from tests.support.players import balance, deposit, dollars, spin
from tests.support.protection import play_for, refused, set_limit, time_out
from wallet.pending import confirm_deposit

RED = {"red": 100}


class PlainGuard:
    """It has the methods of `wallet.guards.Guard`, and no more."""

    def __init__(self, wallet, purpose, now):
        self.wallet = wallet

    def admit(self):
        pass

    def check_deposit(self, amount):
        pass

    def check_stake(self, amount):
        pass

    def note_spin(self, *, staked, returned):
        assert self.wallet.player.transfers.filter(number__gt=self.wallet.number).exists()


def test_a_spin_whose_pause_would_pass_the_time_limit_is_refused(clock, funded):
    set_limit(funded, "time", "day", 5)
    play_for(funded, clock, 4)
    clock.wait(minutes=14)

    with pytest.raises(Refusal, match="a pause of less than 15 minutes counts as play") as caught:
        spin(funded, RED)

    assert (caught.value.code, caught.value.as_json()["remaining"]) == ("time_limit", 1)
    clock.wait(minutes=1)
    play_for(funded, clock, 1)
    assert [use.used for use in limits_of(funded, clock.now)] == [5]
    assert refused(spin, funded, RED) == "time_limit"


def test_a_provider_cannot_credit_a_deposit_after_a_break(clock, player, settings):
    settings.CASHIER = "bank"
    payment = deposit(player, dollars(40))
    time_out(player)
    clock.wait(hours=25)

    assert refused(confirm_deposit, payment, received=dollars(40)) == "cannot_settle"
    assert confirm_deposit(deposit(player, dollars(30)), received=dollars(30))
    assert balance(player) == dollars(30)


def test_a_guard_with_only_the_first_methods_works(player, settings):
    settings.CASHIER = "bank"
    settings.WALLET_GUARDS = [f"{__name__}.PlainGuard", *settings.WALLET_GUARDS]

    assert confirm_deposit(deposit(player, dollars(40)), received=dollars(40))
    assert spin(player, RED).staked == 100


def test_the_audit_judges_by_the_rules_of_the_version_that_was_running(clock, funded, settings):
    settings.CASHIER, settings.WALLET_GUARDS = "bank", []
    set_limit(funded, "time", "day", 5)

    def break_both_rules():
        payment = deposit(funded, dollars(40))
        time_out(funded)
        clock.wait(hours=25)
        confirm_deposit(payment, received=dollars(40))
        play_for(funded, clock, 4)
        clock.wait(minutes=14)
        return payment, spin(funded, RED)

    break_both_rules()
    import_module("responsible_gaming.migrations.0005_first_rules_until").mark_histories(apps, None)
    assert run_audit().faults == []

    payment, round = break_both_rules()

    credit, play = map(str, run_audit().faults)
    assert credit.startswith(
        f"Deposit {payment.id} of {funded.email}: It was credited after a break"
    )
    assert (
        play == f"Round {round.id} of {funded.email}: It passed the daily time limit of 5 minutes."
    )
