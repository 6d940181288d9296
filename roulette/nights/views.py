"""A night's pages: joining, the standings, and the big screen."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_safe

from casino import terms, throttles
from casino.accounts.access import player_of, player_or_none
from casino.accounts.idle import background
from casino.forms import refusals_shown_on
from casino.joining import may_sign_up
from casino.models import Player
from casino.refusals import NotFound
from casino.rendering import qr
from responsible_gaming import offer
from responsible_gaming.jurisdictions import profile
from roulette.models import Guest, Night
from roulette.nights import joining, seats
from roulette.nights.forms import JoinForm
from roulette.nights.progress import nights, progress_of
from roulette.nights.scene import scene_of
from roulette.nights.standings import Place, standings_of
from roulette.tables import find_table

__all__ = ["guest_parts", "join", "screen", "screen_parts", "standings"]

ON_SCREEN = 10
ON_THE_PODIUM = 6


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    night = get_object_or_404(nights(), join_token=token)
    player, is_over = player_or_none(request), progress_of(night).is_over
    guest = night.guests.filter(player=player).first() if player else None
    if guest and not guest.removed_at:
        return redirect("nights:standings" if is_over else "roulette:table", night.table.slug)
    if not request.user.is_authenticated and not is_over:
        joining.invite(request, night)

    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        if detour := terms.detour(request, back=request.path):
            return detour
        joiner = player_of(request)
        with refusals_shown_on(form):
            if joining.deposit_for(joiner, night):
                offer.check_answered(joiner)
            joining.join(player=joiner, night=night, **form.cleaned_data)
            return redirect(night.table)
    context = {
        "night": night,
        "is_over": is_over,
        "is_removed": bool(guest),
        "form": form,
        "may_sign_up": may_sign_up(request),
        "needs_limits": player and _is_asked_for_limits(player),
        "deposit": player and joining.deposit_for(player, night),
    }
    return render(request, "roulette/nights/join.html", context, status=422 if form.errors else 200)


@require_safe
def standings(request: HttpRequest, slug: str) -> HttpResponse:
    context = seats.context_for(_guest(request, slug))
    return render(request, "roulette/nights/standings.html", context)


@background
@never_cache
@require_safe
def guest_parts(request: HttpRequest, slug: str) -> HttpResponse:
    """What a guest's page keeps fresh. It waits for their ball to land."""
    throttles.throttle(request, throttles.REQUESTS)
    guest = _guest(request, slug)
    context = seats.context_for(guest)
    if scene_of(guest.night, landed=request.GET.get("landed")).is_rolling:
        return HttpResponse(status=204)
    return render(request, "roulette/nights/guest_parts.html", context)


@never_cache
@require_safe
def screen(request: HttpRequest, token: str) -> HttpResponse:
    night = get_object_or_404(nights(), screen_token=token)
    context = _on_screen(night, landed=None) | {"code": qr.picture_of(night.join_link)}
    return render(request, "roulette/nights/screen.html", context)


@background
@gzip_page
@never_cache
@require_safe
def screen_parts(request: HttpRequest, token: str) -> HttpResponse:
    throttles.throttle(request, throttles.REQUESTS)
    night = get_object_or_404(nights(), screen_token=token)
    context = _on_screen(night, landed=request.GET.get("landed"))
    return render(request, "roulette/nights/screen_parts.html", context)


def _is_asked_for_limits(player: Player) -> bool:
    """Where the wallet puts its offer of limits before a first deposit, joining does too."""
    is_required = profile().requires_deposit_limits and offer.is_made_to(player)
    return is_required or offer.awaits_answer(player)


def _guest(request: HttpRequest, slug: str) -> Guest:
    if guest := seats.guest_at(find_table(slug), player_of(request)):
        return guest
    raise NotFound


def _on_screen(night: Night, *, landed: str | None) -> dict[str, Any]:
    table = standings_of(night)
    return {
        "night": night,
        "scene": scene_of(night, landed=landed),  # second, so that it knows of any close above
        "standings": table,
        "leaders": table.places[:ON_SCREEN],
        "others": len(table.places[ON_SCREEN:]),
        "podium": _podium(table.places),
    }


def _podium(places: list[Place]) -> list[Place]:
    """The first three ranks. Guests who share a rank all stand on it or, if too many, none do."""
    first_left_off = places[ON_THE_PODIUM].rank if len(places) > ON_THE_PODIUM else None
    return [place for place in places if place.rank <= 3 and place.rank != first_left_off]
