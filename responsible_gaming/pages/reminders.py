"""What every open page of a player shows: the newest notice, and a reality check that is due."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from casino import notices
from casino.accounts.access import is_meant_for, player_or_none
from casino.accounts.idle import background
from casino.links import way_back
from casino.lock import time_for
from casino.models import Notice, Player
from casino.sql import first_row
from responsible_gaming import breaks, reality_checks, returns, sql
from responsible_gaming.bars import breaks_at
from responsible_gaming.pages.actions import action
from responsible_gaming.refusals import NotDue
from wallet.ledger import wallet_of

STALE = timedelta(days=30)
_NEWEST = 10


def reminders_for(player: Player) -> dict[str, Any]:
    now = time_for(player)
    play = reality_checks.play_of(player, now)
    return {
        "player": player,
        "play": play,
        # During a break there is no going on, and the check would only cover the way to withdraw.
        "checked": play.unanswered if play.unanswered and not breaks_at(player, now) else None,
        "notice": _newest_notice(player, now),
    }


def _newest_notice(player: Player, now: datetime) -> Notice | None:
    if not first_row(sql.ANY_UNREAD, player.pk, now - STALE):
        return None  # the usual case, which is spared building the query below
    unread = player.notices.filter(dismissed_at=None, created_at__gt=now - STALE)
    newest = unread.exclude(kind=reality_checks.NOTICE).order_by("-created_at")[:_NEWEST]
    return next((each for each in newest if _is_still_so(each, player, now)), None)


def _is_still_so(notice: Notice, player: Player, now: datetime) -> bool:
    """News of a break can be overtaken by another break, by its end, or by a withdrawal."""
    if notice.kind == returns.APPROVED:
        request = returns.under_way(player, now)
        return request is not None and notice.key == str(request.pk)
    if notice.kind != breaks.STARTED:
        return True
    in_force = breaks_at(player, now)
    if not in_force or notice.key != str(in_force[-1].pk):
        return False
    return "#withdraw" not in notice.link or wallet_of(player).balance > 0


@background
@require_safe
def reminders(request: HttpRequest) -> HttpResponse:
    """Polled. A page whose account is no longer signed in gets nothing, and is left where it is."""
    player = player_or_none(request)
    if not player or not is_meant_for(player, request.GET.get("account")):
        return HttpResponse(status=204)
    context = {**reminders_for(player), "next": way_back(request)}
    return render(request, "responsible_gaming/frame/reminders.html", context)


@action
def answer_check(request: HttpRequest, player: Player) -> HttpResponse | None:
    with suppress(NotDue):  # it was answered in another tab
        reality_checks.acknowledge(player=player)
    places = {
        "stop": reverse("lobby"),
        "history": reverse("fairness:history"),
        "break": f"{reverse('protection:home')}#breaks",
    }
    place = places.get(request.POST.get("then", ""))
    return redirect(place) if place else None


@action
def dismiss(request: HttpRequest, player: Player, id: UUID) -> None:
    notices.dismiss(get_object_or_404(player.notices, id=id))
