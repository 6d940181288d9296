"""Ending the review of a line: credit it, send it back, or set it aside.

Each raises `CannotSettle` with the reason why not. `backoffice.bank` checks the right, and logs.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from casino.days import start_of
from casino.lock import locked
from casino.models import Player
from wallet import pending
from wallet.bank import secrecy
from wallet.bank.references import Named, look_up
from wallet.bank.settling import follow_up
from wallet.bank.verdicts import awaits_line, is_its_line
from wallet.models import BankLine, BankReturn, LineDecision, Payment
from wallet.payments import new_reference
from wallet.refusals import CannotSettle

__all__ = [
    "SET_ASIDE",
    "decide",
    "link_waiting_line",
    "match",
    "named_by",
    "reviewing",
    "send_back",
    "set_aside",
    "waiting_lines",
    "why_it_cannot_move",
]

Kind = LineDecision.Kind
Reason = LineDecision.Reason

SET_ASIDE = (Kind.NOT_A_PLAYERS, Kind.REPEAT, Kind.CLOSED)
ON_ITS_WAY = timedelta(days=3)
"""How long before its booking a transfer may have been sent."""


def waiting_lines() -> QuerySet[BankLine]:
    return BankLine.objects.filter(decisions__kind=Kind.REVIEW).exclude(decisions__number=2)


def named_by(line: BankLine) -> list[Named]:
    return list(look_up(line.references.split()).values())


@contextmanager
def reviewing(line: BankLine, *others: Player) -> Iterator[None]:
    """Lock a line that still waits, the players whose payments it names, and these others."""
    with transaction.atomic(), ExitStack() as locks:
        BankLine.objects.select_for_update(no_key=True).get(pk=line.pk)
        players = {*others, *filter(None, (each.player for each in named_by(line)))}
        for player in sorted(players, key=lambda each: each.pk):
            locks.enter_context(locked(player))
        if not waiting_lines().filter(pk=line.pk).exists():
            raise CannotSettle("This line has been decided already.")
        yield


def decide(
    line: BankLine, kind: Kind, *, actor: Player, target: Named | None = None, note: str = ""
) -> LineDecision:
    """Call it inside `reviewing`."""
    decision = LineDecision.objects.create(
        line=line,
        number=2,
        kind=kind,
        payment=target if isinstance(target, Payment) else None,
        bank_return=target if isinstance(target, BankReturn) else None,
        actor=actor,
        at=timezone.now(),
        note=secrecy.hide_numbers(note),
    )
    follow_up(decision)
    return decision


def match(line: BankLine, deposit: Payment, *, actor: Player, note: str = "") -> LineDecision:
    """Credit the line to the deposit's player or, if staff settled that by hand, link the two."""
    with reviewing(line, deposit.player):
        deposit.refresh_from_db(fields=["status", "settled_at"])
        if deposit.kind != Payment.Kind.DEPOSIT:
            raise CannotSettle("That is a withdrawal’s reference, and not a deposit’s.")
        if is_its_line(line, deposit):
            return decide(line, Kind.LINKED, actor=actor, target=deposit, note=note)
        if obstacle := why_it_cannot_move(line):
            raise CannotSettle(obstacle)
        if awaits_line(line, deposit):
            raise CannotSettle(_settled_by_hand(deposit))
        if line.currency != settings.CURRENCY:
            raise CannotSettle(f"Only {settings.CURRENCY} can be credited. Send the money back.")
        credited = pending.credit_afresh(
            deposit, received=line.amount, sent_since=_sent_since(line, deposit)
        )
        return decide(line, Kind.CREDITED, actor=actor, target=credited, note=note)


def send_back(
    line: BankLine, *, actor: Player, note: str = "", name: str = "", account: str = ""
) -> BankReturn:
    """Record a return that waits to be paid, and reject a deposit that waited for this money.

    `name` and `account` count only where the bank gave none: money goes back to where it came from.
    """
    with reviewing(line):
        if obstacle := why_it_cannot_move(line):
            raise CannotSettle(obstacle)
        named = named_by(line)
        deposit = named[0] if len(named) == 1 and isinstance(named[0], Payment) else None
        if deposit and deposit.status in pending.UNSETTLED:
            pending.reject_deposit(deposit, has_gone_back=False)
        decision = decide(line, Kind.SENT_BACK, actor=actor, target=deposit, note=note)
        bank_return = BankReturn(
            line=line,
            player=deposit.player if deposit else None,
            reference=new_reference(),
            amount=line.amount,
            currency=line.currency,
            name=line.details.name or secrecy.hide_numbers(name),
            created_at=decision.at,
        )
        bank_return.account = line.details.account or account
        bank_return.save()
        return bank_return


def set_aside(line: BankLine, kind: Kind, *, actor: Player, note: str = "") -> LineDecision:
    """End the review with one of `SET_ASIDE`. Nothing moves."""
    if kind not in SET_ASIDE:
        raise ValueError(kind)
    with reviewing(line):
        return decide(line, kind, actor=actor, note=note)


def link_waiting_line(payment: Payment, *, actor: Player) -> None:
    """Staff have just settled it by hand, under its player's lock: its line may be in the queue."""
    for line in waiting_lines().filter(decisions__payment=payment).order_by("pk"):
        if is_its_line(line, payment):
            decide(line, Kind.LINKED, actor=actor, target=payment)
            return


def why_it_cannot_move(line: BankLine) -> str:
    """Why the line can be neither credited nor sent back, if that is so."""
    if line.amount <= 0:
        return "This line is not money in."
    if line.is_reversal:
        return "The bank undid an earlier transaction with this line. Nobody paid it in."
    for named in named_by(line):
        if not isinstance(named, Payment) or named.kind != Payment.Kind.DEPOSIT:
            return f"This is the money of {named}, which came back. It is still owed."
        if awaits_line(line, named):
            return _settled_by_hand(named)
    undone = LineDecision.objects.filter(
        reason=Reason.REVERSED, line__amount=-line.amount, line__references=line.references
    )
    if undone.filter(line__in=waiting_lines()).exists():
        return "The bank has taken this money back, in another line that waits for review."
    return ""


def _settled_by_hand(deposit: Payment) -> str:
    return (
        f"Staff settled {deposit} by hand, and no other line shows its money. "
        "This line may be that money, so it cannot move again."
    )


def _sent_since(line: BankLine, deposit: Payment) -> datetime:
    """The earliest moment at which the money may have been sent."""
    if named := named_by(line):
        own = [each.created_at for each in named if each.player == deposit.player]
        if not own:
            raise CannotSettle("This line quotes another player’s deposit.")
        return min(deposit.created_at, *own)
    booked = start_of(max(line.booked, timezone.localdate() - timedelta(days=36_500)))
    was_announced = timezone.localdate(deposit.created_at) <= line.booked
    return min(deposit.created_at, booked if was_announced else booked - ON_ITS_WAY)
