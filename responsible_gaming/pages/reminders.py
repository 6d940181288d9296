"""What every open page of a player shows: the newest notice, and a reality check that is due."""

from contextlib import suppress
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from casino import notices
from casino.accounts.access import player_or_none
from casino.accounts.idle import background
from casino.links import way_back
from casino.lock import time_for
from casino.models import Player
from responsible_gaming import reality_checks
from responsible_gaming.pages.actions import action
from responsible_gaming.refusals import NotDue

STALE = timedelta(days=30)


def reminders_for(player: Player) -> dict[str, Any]:
    now = time_for(player)
    unread = player.notices.filter(dismissed_at=None, created_at__gt=now - STALE)
    return {
        "play": reality_checks.play_of(player, now),
        "notice": unread.exclude(kind=reality_checks.NOTICE).order_by("-created_at").first(),
    }


@background
@require_safe
def reminders(request: HttpRequest) -> HttpResponse:
    """Polled. A page whose sign-in has ended gets nothing, and is left where it is."""
    if not (player := player_or_none(request)):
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
