"""The contents of the windows that open over a table."""

from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods, require_POST
from django_htmx.http import trigger_client_event

from casino.accounts.access import PLAYER_HEADER, player_of, player_or_none
from casino.forms import refusals_shown_on
from casino.lock import time_for
from casino.models import Player
from responsible_gaming.play_sessions import current_session
from roulette.table.favourites import MOST, save_favourite
from roulette.table.options import options_form, save_options
from roulette.table.slip import Slip, Stakes, UnreadableSlip, read
from roulette.table.statistics import SPINS, statistics
from roulette.tables import shown_names

HISTORY_ROWS = 200


class FavouriteForm(forms.Form):
    name = forms.CharField(label=_("Save the chips on the table as"), max_length=40)
    slip = forms.CharField(required=False, widget=forms.HiddenInput)

    def clean_slip(self) -> Stakes:
        try:
            return read(self.cleaned_data["slip"])
        except UnreadableSlip:
            self.add_error(None, _("Those bets could not be read."))
            return {}


def _window(request: HttpRequest, name: str, status: int = 200, **context: Any) -> HttpResponse:
    return render(request, f"roulette/table/windows/{name}.html", context, status=status)


def _for_the_pages_player(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Change nothing if the page's player has gone, or one has signed in behind a visitor's page.

    The window then keeps what was entered, for a page that is made for the right person.
    """

    @wraps(view)
    def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
        player = player_or_none(request)
        present = str(player.public_id) if player else ""
        if request.method == "POST" and request.headers.get(PLAYER_HEADER, present) != present:
            return HttpResponse(status=HTTPStatus.CONFLICT)
        return view(request, **arguments)

    return checked


@require_POST
@_for_the_pages_player
def options(request: HttpRequest) -> HttpResponse:
    form = options_form(request, bound=True)
    if not form.is_valid():
        return _window(request, "options", 400, options=options_form(request), refused=form)
    save_options(request, form)
    response = _window(request, "options", options=options_form(request))
    return trigger_client_event(response, "fairwheel:options-saved", after="settle")


@require_http_methods(["GET", "POST"])
@_for_the_pages_player
def favourites(request: HttpRequest) -> HttpResponse:
    if request.method == "GET":
        player = player_or_none(request)
        return _favourites(request, player, FavouriteForm()) if player else _for_players(request)
    player, form = player_of(request), FavouriteForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            name, stakes = form.cleaned_data["name"], form.cleaned_data["slip"]
            save_favourite(player=player, name=name, stakes=stakes)
    return _favourites(request, player, form if form.errors else FavouriteForm())


@require_POST
@_for_the_pages_player
def delete_favourite(request: HttpRequest, id: int) -> HttpResponse:
    player = player_of(request)
    player.favourites.filter(pk=id).delete()
    return _favourites(request, player, FavouriteForm())


def _favourites(request: HttpRequest, player: Player, form: FavouriteForm) -> HttpResponse:
    kept = [(favourite, Slip(favourite.stakes)) for favourite in player.favourites.all()]
    status = 400 if form.errors else 200
    return _window(request, "favourites", status, favourites=kept, form=form, most=MOST)


@require_GET
def history(request: HttpRequest) -> HttpResponse:
    if not (player := player_or_none(request)):
        return _for_players(request)
    session = current_session(player, time_for(player))
    rounds = player.rounds.none()
    if session:
        rounds = player.rounds.filter(played_at__gte=session.started_at).order_by("-played_at")
    rounds = rounds.select_related("void")[:HISTORY_ROWS]
    names = shown_names()
    rows = [(round, names.get(round.table, round.table)) for round in rounds]
    return _window(request, "history", rounds=rounds, rows=rows, most=HISTORY_ROWS)


@require_GET
def last_numbers(request: HttpRequest) -> HttpResponse:
    if not (player := player_or_none(request)):
        return _for_players(request)
    numbers = player.rounds.order_by("-played_at").values_list("number", flat=True)[:SPINS]
    return _window(request, "statistics", statistics=statistics(list(numbers)))


def _for_players(request: HttpRequest) -> HttpResponse:
    return _window(request, "sign_in", way_back=request.htmx.current_url_abs_path or "/")  # type: ignore[attr-defined]
