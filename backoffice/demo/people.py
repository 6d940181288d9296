"""A made-up player, and what players do."""

import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import date

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.hashers import make_password

from backoffice import cashier, checks
from backoffice.demo.world import World
from casino.accounts.players import register
from casino.idempotency import new_key
from casino.models import Player
from casino.money import UNIT
from fairness import seeds
from fairness.models import Round
from responsible_gaming import breaks, limits, offer, reality_checks, refusals, returns
from responsible_gaming.closing import close_account, pay_out
from responsible_gaming.jurisdictions import profile
from responsible_gaming.periods import Period
from roulette.rules.bets import CallEntry, Entry, SpotEntry
from roulette.spin import spin
from wallet import payments
from wallet.ledger import wallet_of
from wallet.models import Payment
from wallet.refusals import InsufficientFunds

_OUTSIDE = ("red", "black", "odd", "even")


class Person:
    """Amounts are whole units. What protection refuses is part of the story, and stops nothing."""

    player: Player

    def __init__(
        self, world: World, name: str, *, age: int, email: str = "", shown_as: str = ""
    ) -> None:
        self.world, self.dice, self.name, self.shown_as = world, world.dice, name, shown_as
        plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
        self.email = email or f"{plain.lower().replace(' ', '.')}@example.com"
        self.born = date(
            world.today.year - age - 1, self.dice.randint(1, 12), self.dice.randint(1, 28)
        )

    def sign_up(self) -> None:
        first_name, _, last_name = self.name.partition(" ")
        password = self.world.password_for(self.shown_as, self.email) if self.shown_as else None
        self.player = register(
            Player(
                email=self.email,
                first_name=first_name,
                last_name=last_name,
                date_of_birth=self.born,
                date_joined=self.world.clock.now,
                password=make_password(password),
            )
        )
        EmailAddress.objects.create(user=self.player, email=self.email, primary=True, verified=True)
        if settings.IDENTITY_CHECK_REQUIRED:
            officer, seen = self.world.staff["compliance"], "Passport, at sign-up."
            checks.record_check(
                actor=officer, player=self.player, kind="identity", result="passed", seen=seen
            )
        if profile().requires_deposit_limits:
            for period in Period.values:
                self.set_limit("deposit", period, 5000)

    def deposit(self, amount: int) -> bool:
        if offer.awaits_answer(self.player):
            offer.decline(player=self.player)
        with suppress(refusals.Watched, refusals.IdentityUnverified):
            payment = payments.deposit(player=self.player, amount=amount * UNIT, key=new_key())
            if payment.status == Payment.Status.PENDING:
                finance = self.world.staff["finance"]
                cashier.confirm_deposit(actor=finance, payment=payment, received=payment.amount)
            return True
        return False

    def withdraw_all(self) -> None:
        pay_out(self.player)

    def set_limit(self, kind: str, period: str, amount: int) -> None:
        amount *= 1 if kind == "time" else UNIT
        with suppress(refusals.Watched):
            limits.set_limit(player=self.player, kind=kind, period=period, amount=amount)

    def confirm_increase(self, kind: str, period: str) -> None:
        with suppress(refusals.CoolingOff, refusals.NothingPending):
            limits.confirm_increase(player=self.player, kind=kind, period=period)

    def time_out(self, hours: int) -> None:
        breaks.time_out(player=self.player, hours=hours)

    def exclude(self, months: int | None) -> None:
        breaks.self_exclude(player=self.player, months=months)

    def ask_to_return(self) -> None:
        returns.ask_to_return(player=self.player)

    def close_account(self) -> None:
        self.withdraw_all()
        close_account(player=self.player)

    def rotate_seeds(self) -> None:
        seen = seeds.active_pair(self.player).next_server_seed_hash
        seeds.rotate(player=self.player, client_seed=new_key()[:12], next_server_seed_hash=seen)

    def play(self, minutes: int, chip: int, *, table: str = "european", pace: int = 2) -> None:
        """One session, with a spin every `pace` minutes or so."""
        for _ in range(minutes // pace):
            if wallet_of(self.player).balance < 5 * chip * UNIT and not self.deposit(50 * chip):
                return
            self.bet(table, self._bets(chip * UNIT))
            self.world.clock.wait(pace * self.dice.uniform(50, 70))

    def chase(self, deposits: int, chip: int) -> None:
        """Back a few single numbers until the money is gone, and deposit again."""
        for _ in range(deposits):
            self.deposit(15 * chip)
            for _ in range(15):
                self.world.clock.wait(self.dice.uniform(60, 120))
                numbers = self.dice.sample(range(37), 3)
                if not self.bet("european", [SpotEntry(str(n), chip * UNIT) for n in numbers]):
                    break

    def bet(self, table: str, entries: Iterable[Entry]) -> Round | None:
        with suppress(refusals.NotDue):
            reality_checks.acknowledge(player=self.player)
        with suppress(
            refusals.Watched, refusals.TooFast, refusals.IdentityUnverified, InsufficientFunds
        ):
            return spin(player=self.player, slug=table, entries=list(entries), key=new_key())
        return None

    def play_until_imprisoned(self) -> Round | None:
        self.deposit(200)
        for _ in range(600):
            self.world.clock.wait(6)
            round = self.bet("french", [SpotEntry("red", 2 * UNIT)])
            if round is None or round.number == 0:
                return round
        return None

    def _bets(self, chip: int) -> list[Entry]:
        style = self.dice.random()
        if style < 0.05:
            return [CallEntry("orphelins", chip)]
        numbers = self.dice.sample(range(37), self.dice.randint(0, 2) if style < 0.6 else 0)
        straights = [SpotEntry(str(number), chip) for number in numbers]
        return [*straights, SpotEntry(self.dice.choice(_OUTSIDE), 2 * chip)]
