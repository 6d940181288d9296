"""Money out, through the real services, in few words."""

from datetime import timedelta

from django.utils import timezone
from stdnum import iban

from backoffice.payouts import accounts, batches, holds
from tests.support.players import deposit, make_staff
from tests.support.statements import SITE_IBAN
from wallet import pending
from wallet.payouts import accounts as own


def iban_of(number):
    national = f"37040044{number:010}"
    return f"DE{iban.calc_check_digits(f'DE00{national}')}{national}"


def fund(player, amount):
    """As if staff had confirmed it, so no bank line names a payer."""
    pending.confirm_deposit(deposit(player, amount), received=amount)
    return player


def give_account(player, **typed):
    number = {} if "account_number" in typed else {"iban": iban_of(player.pk)}
    return own.give_account(player=player, **{"holder": player.get_full_name(), **number, **typed})


def make_batch(finance, *owed):
    accounts.set_site_account(actor=finance, holder="Fairwheel Ltd", iban=SITE_IBAN, reason="Ours")
    return batches.make(actor=finance, owed=owed)


def approved_batch(finance, *owed):
    batches.approve(actor=make_staff("Finance"), batch=(batch := make_batch(finance, *owed)))
    return batch


def hold(withdrawal, *, actor=None, reason="A tip from the bank"):
    due_at = timezone.now() + timedelta(days=2)
    actor = actor or make_staff("Compliance")
    return holds.place(actor=actor, payment=withdrawal, reason=reason, due_at=due_at)


def turn_holds_on(**rules):
    both = {"holds_payouts": True, "matches_accounts": True}
    holds.set_rules(actor=make_staff("Compliance"), reason="Recommended", **both | rules)
