"""Holding a withdrawal for Compliance, and releasing it. The player is never told why."""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.forms.models import model_to_dict

from backoffice.models import Right
from backoffice.payouts.findings import new_grounds
from backoffice.refusals import CannotDo, stated
from backoffice.roles import require
from casino import audit_log
from casino.lock import locked, real_time, time_for
from casino.models import Player
from responsible_gaming import identity
from responsible_gaming.bars import breaks_in_force
from wallet.bank import secrecy
from wallet.models import HoldRules, Payment, Payout, PayoutHold
from wallet.payouts import attempts

__all__ = [
    "holdable",
    "is_held",
    "open_holds",
    "place",
    "release",
    "screen",
    "screen_player",
    "set_rules",
    "unbatched",
]


def open_holds() -> QuerySet[PayoutHold]:
    return PayoutHold.objects.filter(released_at=None)


def unbatched() -> QuerySet[Payment]:
    """The withdrawals that wait, and are in no batch."""
    return _waiting().exclude(payouts__undone="")


def holdable() -> QuerySet[Payment]:
    """Those that wait, and that no approved batch has."""
    sent = Payout.objects.standing().filter(batch__status="approved", payment__status="pending")
    return _waiting().exclude(pk__in=sent.values("payment"))


def is_held(withdrawal: Payment) -> bool:
    """Also if the rules would hold it, and the sweep has not got to it yet."""
    if open_holds().filter(payment=withdrawal).exists():
        return True
    return not attempts.standing_payout(withdrawal) and bool(new_grounds(withdrawal))


def screen(payment: Payment, **_: Any) -> None:
    """Hold it if the rules say so. One in a batch was screened on its way in."""
    if not new_grounds(payment):
        return
    with locked(payment.player, is_news=False) as now:
        if unbatched().filter(pk=payment.pk).exists() and (grounds := new_grounds(payment)):
            hold = _open_hold(payment, now)
            hold.grounds |= grounds
            hold.save()
            _log(None, "payout_held", hold, now, reason=" ".join(grounds.values()))


def screen_player(player: Player, **_: Any) -> None:
    for withdrawal in unbatched().filter(player=player):
        screen(withdrawal)


def place(*, actor: Player, payment: Payment, reason: str, due_at: datetime) -> PayoutHold:
    """Hold one by hand. A batch that waits for approval loses it."""
    require(actor, Right.PROTECT_PLAYERS)
    with locked(payment.player, is_news=False) as now:
        if not holdable().filter(pk=payment.pk).exists():
            raise CannotDo("This has been paid, or has gone to the bank in an approved batch.")
        hold = _open_hold(payment, now)
        if hold.pk:
            raise CannotDo("This withdrawal is held already.")
        if payout := attempts.standing_payout(payment):
            attempts.undo(payout, Payout.Undone.DROPPED, now)
        hold.placed_by, hold.due_at = actor, due_at
        hold.reason = secrecy.hide_numbers(stated(reason))
        hold.save()
        _log(actor, "payout_held", hold, now, reason=hold.reason)
        screen(payment)  # for grounds that came while it was in the batch
        return hold


def release(*, actor: Player, hold: PayoutHold, reason: str) -> None:
    require(actor, Right.PROTECT_PLAYERS)
    with locked(hold.player, is_news=False) as now:
        hold.refresh_from_db()
        if hold.released_at:
            raise CannotDo(f"{hold.released_by} has released this already.")
        hold.released_by, hold.released_at = actor, now
        hold.note = secrecy.hide_numbers(stated(reason))
        hold.save()
        _log(actor, "payout_released", hold, now, reason=hold.note)


@transaction.atomic
def set_rules(*, actor: Player, reason: str, **values: Any) -> None:
    """They apply at once, to what waits already too. Turning them off releases nothing."""
    require(actor, Right.PROTECT_PLAYERS)
    before, rules = HoldRules.current(), HoldRules.current()
    for name, value in values.items():
        setattr(rules, name, value)
    rules.save()
    audit_log.record(
        actor=actor,
        action="hold_rules_changed",
        target=rules,
        before=model_to_dict(before, exclude=["id"]),
        after=model_to_dict(rules, exclude=["id"]),
        reason=stated(reason),
    )
    for withdrawal in unbatched().select_related("player").order_by("player"):
        screen(withdrawal)
    if rules.matches_accounts and not before.matches_accounts:
        for player in Player.objects.filter(pk__in=breaks_in_force().values("player")):
            identity.compare_bank_accounts(player, time_for(player))


def _waiting() -> QuerySet[Payment]:
    return Payment.objects.filter(kind=Payment.Kind.WITHDRAWAL, status=Payment.Status.PENDING)


def _open_hold(payment: Payment, now: datetime) -> PayoutHold:
    """The one that it has, or an unsaved one."""
    due_at = real_time(now) + timedelta(days=HoldRules.current().due_days)
    new = PayoutHold(payment=payment, player=payment.player, placed_at=now, due_at=due_at)
    return open_holds().filter(payment=payment).first() or new


def _log(
    actor: Player | None, action: str, hold: PayoutHold, now: datetime, *, reason: str
) -> None:
    audit_log.record(
        actor=actor, action=action, player=hold.player, target=hold.payment, reason=reason, now=now
    )
