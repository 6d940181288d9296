"""Yesterday's statement of a made-up bank, for a visitor to import."""

from datetime import date, timedelta
from typing import NamedTuple

from django.conf import settings
from stdnum import iban

from backoffice.demo.people import Person
from backoffice.demo.world import World
from casino.idempotency import new_key
from casino.money import UNIT, Cents, as_decimal
from wallet import payments
from wallet.models import Payment, PayoutBatch

SITE_ACCOUNT = "DE02120300000000202051"
_OPENING = 25_000 * UNIT
_ANNOUNCED = (20, 25, 30, 35, 40, 45, 50, 55, 60)


class _Entry(NamedTuple):
    amount: Cents
    text: str
    name: str = ""
    account: str = ""


def plan_transfers(world: World, ordinary: list[Person]) -> None:
    """Deposits, asked for after the staff's last morning."""
    unlimited = [person for n, person in enumerate(ordinary) if n > 21 and n % 3 and n % 5 != 4]
    for person, amount in zip(unlimited, _ANNOUNCED, strict=False):
        world.on(1, 21.9, _announce, person, amount)
    world.on(1, 22.2, unlimited[len(_ANNOUNCED) - 1].time_out, 72)


def statement(today: date) -> str:
    """As MT940: some lines that settle, and some of what the review queue is for."""
    pending = Payment.objects.filter(status=Payment.Status.PENDING).select_related("player")
    deposits = pending.filter(kind=Payment.Kind.DEPOSIT).order_by("amount")
    plain, lower, spaced, twice, short, slip, blank, *others = map(_entry, deposits)
    entries = [
        plain,
        lower._replace(text=f"deposit {lower.text.lower()} thanks"),
        spaced._replace(text=f"{spaced.text[:5]} {spaced.text[5:10]} {spaced.text[10:]}"),
        *(twice, twice),
        short._replace(amount=short.amount - 150),
        slip._replace(text=f"{slip.text[:-1]}0"),
        blank._replace(text="Roulette"),
        *others,
        *map(_entry, pending.filter(payouts__batch__status=PayoutBatch.Status.APPROVED)),
        _Entry(312, "Interest"),
        _Entry(-1250, "Account fee"),
    ]
    day = f"{today - timedelta(days=1):%y%m%d}"

    def balance(cents: Cents) -> str:
        return f"C{day}{settings.CURRENCY}{_figures(cents)}"

    fields = [":20:DEMO", f":25:{SITE_ACCOUNT}", ":28C:1", f":60F:{balance(_OPENING)}"]
    for amount, text, name, account in entries:
        fields.append(f":61:{day}{'C' if amount > 0 else 'D'}{_figures(amount)}NTRFNONREF")
        fields.append(f":86:166?20{text}\r\n?31{account}?32{name}")
    fields.append(f":62F:{balance(_OPENING + sum(each.amount for each in entries))}")
    return "\r\n".join([*fields, "-", ""])


def account_of(player_id: int) -> str:
    national = f"00000000{player_id:010}"  # no bank has this code
    return f"DE{iban.calc_check_digits(f'DE00{national}')}{national}"


def _announce(person: Person, amount: int) -> None:
    payments.deposit(player=person.player, amount=amount * UNIT, key=new_key())


def _entry(payment: Payment) -> _Entry:
    sign = 1 if payment.kind == Payment.Kind.DEPOSIT else -1
    account = account_of(payment.player_id)
    return _Entry(sign * payment.amount, payment.reference, payment.player.get_full_name(), account)


def _figures(cents: Cents) -> str:
    return str(as_decimal(abs(cents))).replace(".", ",")
