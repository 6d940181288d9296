"""A player's own limits. Tightening is instant; loosening is slow, and nobody can hurry it."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.lock import locked, real_time
from casino.models import Player
from casino.money import MAX_AMOUNT
from casino.notices import notify
from casino.refusals import Invalid
from casino.sweeps import for_each
from responsible_gaming import refusals, sentences, wording
from responsible_gaming.bars import bars_of
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import Limit, LimitChange
from responsible_gaming.periods import Period, span_of
from responsible_gaming.site_caps import caps_on
from responsible_gaming.usage import Use, deposited, use_of
from wallet.models import Payment
from wallet.payments import counted_deposits
from wallet.pending import lapse_deposit

Event = LimitChange.Event

TIME_TO_CONFIRM = timedelta(days=7)
READY = "increase_ready"


def set_limit(*, player: Player, kind: str, period: str, amount: int | None) -> Use:
    """None asks for the limit's removal."""
    check_amount(amount)
    with locked(player) as now:
        limit = limit_of(player, kind, period, now)
        if is_looser(amount, than=limit.amount):
            _request_increase(limit, amount, now)
        else:
            end_increase(limit, Event.CANCELLED, now)
            if amount != limit.amount:
                event = Event.SET if limit.amount is None else Event.LOWERED
                limit.amount = amount
                record(limit, event, now)
            lapse_what_no_longer_fits(limit, now)
        return use_of(limit, now)


def confirm_increase(*, player: Player, kind: str, period: str, seen: str = "") -> Use:
    """`seen` is the `request_key` of the increase that the player was looking at, if known."""
    with locked(player) as now:
        limit = limit_of(player, kind, period, now)
        _check_may_loosen(limit, limit.wanted if limit.confirm_from else 0, now)
        if limit.confirm_from is None:
            raise refusals.NothingPending
        if seen and seen != limit.request_key:
            raise refusals.NothingPending(_("You have asked for another change since. Look again."))
        if real_time(now) < limit.confirm_from:
            raise refusals.CoolingOff(
                _("You can confirm this change from %(time)s.")
                % {"time": wording.when(limit.confirm_from)},
                confirm_from=refusals.iso(limit.confirm_from),
            )
        limit.amount = limit.wanted
        end_increase(limit, Event.RAISED, now)
        return use_of(limit, now)


def cancel_increase(*, player: Player, kind: str, period: str) -> bool:
    """Say whether there was one. It may have been confirmed meanwhile, on another page."""
    with locked(player) as now:
        limit = limit_of(player, kind, period, now)
        was_pending = limit.is_pending(now)
        end_increase(limit, Event.CANCELLED, now)
        return was_pending


def cancel_all_increases(player: Player, now: datetime) -> None:
    for limit in player.limits.exclude(confirm_until=None):
        end_increase(limit, Event.CANCELLED if limit.is_pending(now) else Event.LAPSED, now)


def follow_up_increases() -> None:
    """Tell players whose wait is over, and note the increases that nobody confirmed."""
    limits, now = Limit.objects.select_related("player"), timezone.now()
    for_each(limits.filter(confirm_until__lte=now), _follow_up)
    for_each(limits.filter(confirm_from__lte=now, is_told=False), _follow_up)


def _follow_up(seen: Limit) -> None:
    player = seen.player
    with locked(player, is_news=False) as now:
        limit = limit_of(player, seen.kind, seen.period, now)
        if use_of(limit, now).can_confirm and not bars_of(player, now).refusal():
            _tell_ready(limit, now)
            limit.is_told = True
            limit.save(update_fields=["is_told"])


# For the services that change a limit, under the player's lock.


def limit_of(player: Player, kind: str, period: str, now: datetime) -> Limit:
    """The limit as it stands, unsaved if it was never set."""
    if kind not in Limit.Kind.values or period not in Period.values:
        raise Invalid(_("There is no such limit."))
    limit = player.limits.filter(kind=kind, period=period).first()
    if limit and not limit.is_pending(now):
        end_increase(limit, Event.LAPSED, now)
    limit = limit or Limit(player=player, kind=kind, period=period)
    limit.site_cap = caps_on(player, now).get((kind, period))
    return limit


def check_amount(amount: int | None) -> None:
    if amount is not None and not 0 <= amount <= MAX_AMOUNT:
        raise Invalid(_("A limit is zero or more, and at most 10¹²."), field="amount")


def is_looser(amount: int | None, *, than: int | None) -> bool:
    return than is not None and (amount is None or amount > than)


def record(
    limit: Limit, event: Event, now: datetime, *, actor: Player | None = None, reason: str = ""
) -> None:
    limit.save()
    LimitChange.objects.create(
        player=limit.player,
        at=now,
        event=event,
        kind=limit.kind,
        period=limit.period,
        amount=limit.amount,
        cap=limit.cap,
        wanted=limit.wanted,
        actor=actor,
        reason=reason,
    )


def end_increase(
    limit: Limit, event: Event, now: datetime, *, actor: Player | None = None, reason: str = ""
) -> None:
    if limit.requested_at is None:
        return
    limit.player.notices.filter(kind=READY, key=limit.request_key).update(dismissed_at=now)
    record(limit, event, now, actor=actor, reason=reason)
    limit.wanted = limit.requested_at = limit.confirm_from = limit.confirm_until = None
    limit.is_told = False
    limit.save()


def lapse_what_no_longer_fits(limit: Limit, now: datetime) -> None:
    """Each pending deposit is measured in the period of its request, oldest first."""
    if limit.kind != Limit.Kind.DEPOSIT or limit.in_force is None:
        return
    pending = counted_deposits(limit.player, now=now).filter(status=Payment.Status.PENDING)
    waiting = list(pending.order_by("created_at"))
    while waiting:
        payment = waiting.pop(0)
        span = span_of(limit.period, payment.created_at)
        later = sum(each.amount for each in waiting if each.created_at < span.end)
        if deposited(limit.player, span, now) - later > limit.in_force:
            lapse_deposit(payment)


def _request_increase(limit: Limit, wanted: int | None, now: datetime) -> None:
    _check_may_loosen(limit, wanted, now)
    end_increase(limit, Event.CANCELLED, now)
    ready = now + profile().increase_wait
    if profile().increase_waits_for_period:
        ready = max(ready, span_of(limit.period, now).end)
    limit.wanted, limit.requested_at = wanted, now
    limit.confirm_from, limit.confirm_until = ready, ready + TIME_TO_CONFIRM
    record(limit, Event.REQUESTED, now)


def _check_may_loosen(limit: Limit, wanted: int | None, now: datetime) -> None:
    if refusal := bars_of(limit.player, now).refusal():
        raise refusal
    if wanted is None and limit.kind == Limit.Kind.DEPOSIT and profile().requires_deposit_limits:
        raise refusals.LimitRequired(_("Deposit limits are required here, and cannot be removed."))


def _tell_ready(limit: Limit, now: datetime) -> None:
    notify(
        player=limit.player,
        kind=READY,
        key=limit.request_key,
        message=sentences.increase_ready(
            kind=limit.kind,
            period=limit.period,
            amount=limit.amount,
            wanted=limit.wanted,
            until=limit.confirm_until or now,
        ),
        link=reverse("protection:home"),
        email_subject=gettext_lazy("The change to your limit"),
        now=now,
    )
