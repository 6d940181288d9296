"""The last evening's withdrawals: a batch at the bank, one to approve, and some that are held."""

from datetime import timedelta

from backoffice.demo.bank import SITE_ACCOUNT, account_of
from backoffice.demo.people import Person
from backoffice.demo.world import World
from backoffice.payouts import accounts, batches, holds
from casino.idempotency import new_key
from casino.money import UNIT
from wallet import payments
from wallet.ledger import wallet_of
from wallet.models import Payment
from wallet.payouts.accounts import give_account

_AMOUNTS = (20, 15, 25, 10, 20, 15, 10, 25, 15)


def plan_payouts(world: World, ordinary: list[Person]) -> None:
    world.on(1, 22.5, _pay_out, world, ordinary)


def _pay_out(world: World, ordinary: list[Person]) -> None:
    finance, compliance = world.staff["finance"], world.staff["compliance"]
    accounts.set_site_account(
        actor=finance, holder="Demo Casino Ltd", iban=SITE_ACCOUNT, reason="The players’ funds."
    )
    richest = sorted(ordinary, key=lambda person: -wallet_of(person.player).balance)
    *plain, queried, for_a_friend, _ = owed = list(map(_withdraw, richest, _AMOUNTS))
    for withdrawal in (*plain, queried):
        player = withdrawal.player
        give_account(player=player, holder=player.get_full_name(), iban=account_of(player.pk))
    give_account(player=for_a_friend.player, holder="Ines Varga", iban=account_of(0))
    batches.approve(actor=world.staff["finance2"], batch=batches.make(actor=finance, owed=owed[:2]))
    batches.make(actor=finance, owed=owed[2:4])
    holds.place(
        actor=compliance,
        payment=queried,
        reason="The bank has asked about a transfer from this player.",
        due_at=world.clock.now + timedelta(days=2),
    )
    holds.set_rules(
        actor=compliance,
        reason="As the desk recommends.",
        holds_payouts=True,
        matches_accounts=True,
    )


def _withdraw(person: Person, units: int) -> Payment:
    amount = min(units * UNIT, wallet_of(person.player).balance)
    return payments.withdraw(player=person.player, amount=amount, key=new_key())
