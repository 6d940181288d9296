"""What staff can do to a player's limits. Who may do it is the desk's business."""

from django.urls import reverse
from django.utils.translation import gettext_lazy

from casino import audit_log
from casino.lock import locked, locked_time
from casino.models import Player
from casino.notices import notify
from responsible_gaming import limits, sentences, wording
from responsible_gaming.models import Limit, LimitChange
from responsible_gaming.refusals import NothingPending, NotPossible

Event = LimitChange.Event


def cap_of(player: Player, kind: str, period: str) -> int | None:
    return player.limits.filter(kind=kind, period=period).values_list("cap", flat=True).first()


def tighten_cap(
    *, actor: Player, player: Player, kind: str, period: str, cap: int, reason: str
) -> Limit:
    limits.check_amount(cap)
    with locked(player) as now:
        limit = limits.limit_of(player, kind, period, now)
        before = limit.cap
        if limits.is_looser(cap, than=before):
            raise NotPossible("A looser cap needs a second person.")
        if cap != before:
            _change(limit, cap, actor=actor, reason=reason)
            audit_log.record(
                actor=actor,
                action="cap_set",
                player=player,
                target=limit,
                before={"cap": wording.quantity(kind, before)},
                after={"cap": wording.quantity(kind, cap)},
                reason=reason,
                now=now,
            )
        return limit


def loosen_cap(
    *, actor: Player, player: Player, kind: str, period: str, cap: int | None, reason: str
) -> Limit:
    """The effect of an approved proposal, which writes the audit event."""
    limits.check_amount(cap)
    with locked(player) as now:
        limit = limits.limit_of(player, kind, period, now)
        _change(limit, cap, actor=actor, reason=reason)
        return limit


def decline_increase(*, actor: Player, limit: Limit, reason: str) -> None:
    """Only the request that staff were looking at. The player sees the reason."""
    seen, player = limit.requested_at, limit.player
    with locked(player) as now:
        limit = limits.limit_of(player, limit.kind, limit.period, now)
        if limit.requested_at is None or limit.requested_at != seen:
            raise NothingPending("This increase is no longer pending.")
        wanted = wording.quantity(limit.kind, limit.wanted)
        news = sentences.increase_declined(
            kind=limit.kind, period=limit.period, wanted=limit.wanted, reason=reason
        )
        limits.end_increase(limit, Event.DECLINED, now, actor=actor, reason=reason)
        _tell(limit, news)
        audit_log.record(
            actor=actor,
            action="increase_declined",
            player=player,
            target=limit,
            before={"pending": wanted},
            after={"pending": "nothing"},
            reason=reason,
            now=now,
        )


def _change(limit: Limit, cap: int | None, *, actor: Player, reason: str) -> None:
    now = locked_time(limit.player)
    limit.cap = cap
    limits.record(limit, Event.CAPPED, now, actor=actor, reason=reason)
    limits.lapse_what_no_longer_fits(limit, now)
    _tell(limit, sentences.cap_changed(kind=limit.kind, period=limit.period, cap=cap))


def _tell(limit: Limit, message: str) -> None:
    now = locked_time(limit.player)
    notify(
        player=limit.player,
        kind="limit_changed",
        key=f"{limit.pk}:{now.isoformat()}",
        message=message,
        link=reverse("protection:home"),
        email_subject=gettext_lazy("Your limits"),
        now=now,
    )
