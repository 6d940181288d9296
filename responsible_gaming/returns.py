"""The way back from an exclusion: the term ends, the player asks, staff review, a day passes."""

from datetime import datetime, timedelta

from django.db.models import Q
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino import audit_log
from casino.lock import locked, real_time
from casino.models import Player
from casino.notices import notify
from responsible_gaming import sentences, wording
from responsible_gaming.bars import bars_of
from responsible_gaming.models import ReturnRequest
from responsible_gaming.refusals import NotPossible

Status = ReturnRequest.Status

LAST_WAIT = timedelta(hours=24)
APPROVED = f"return_{Status.APPROVED}"


def under_way(player: Player, now: datetime) -> ReturnRequest | None:
    waiting = Q(status=Status.OPEN) | Q(effective_at__gt=real_time(now))
    return player.return_requests.filter(waiting).first()


def ask_to_return(*, player: Player) -> ReturnRequest:
    with locked(player) as now:
        _check_term_is_over(player, now)
        return under_way(player, now) or ReturnRequest.objects.create(player=player, asked_at=now)


def cancel_return(*, player: Player) -> None:
    with locked(player) as now:
        if not bars_of(player, now).exclusion:
            raise NotPossible(
                _("Your self-exclusion has already ended. You can exclude yourself again below.")
            )
        cancel_any_under_way(player, now)


def cancel_any_under_way(player: Player, now: datetime) -> None:
    if request := under_way(player, now):
        request.status, request.effective_at = Status.CANCELLED, None
        request.decided_at = request.decided_at or now
        request.save()


def decide_return(*, actor: Player, request: ReturnRequest, approve: bool, reason: str) -> None:
    with locked(request.player) as now:
        request.refresh_from_db()
        if request.status != Status.OPEN:
            raise NotPossible(f"This request has been {request.status} already.")
        if approve:
            _check_term_is_over(request.player, now)
            request.status, request.effective_at = Status.APPROVED, now + LAST_WAIT
            news = sentences.return_approved(ends_at=now + LAST_WAIT)
        else:
            request.status = Status.DECLINED
            news = sentences.return_declined()
        request.decided_at, request.decided_by, request.reason = now, actor, reason
        request.save()
        notify(
            player=request.player,
            kind=f"return_{request.status}",
            key=request.pk,
            message=news,
            link=reverse("protection:home"),
            email_subject=gettext_lazy("Your request to return"),
            now=now,
        )
        audit_log.record(
            actor=actor,
            action=f"return_{request.status}",
            player=request.player,
            target=request,
            before={"status": Status.OPEN},
            after={"status": request.status},
            reason=reason,
            now=now,
        )


def _check_term_is_over(player: Player, now: datetime) -> None:
    if not (exclusion := bars_of(player, now).exclusion):
        raise NotPossible(_("This account is not excluded."))
    if real_time(now) < exclusion.term_ends_at:
        raise NotPossible(
            _("The exclusion’s term lasts until %(time)s.")
            % {"time": wording.when(exclusion.term_ends_at)}
        )
