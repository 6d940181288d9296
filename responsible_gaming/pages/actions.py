"""What the forms of the player's own view do. Each ends on that page, or where it began."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from casino.accounts.access import player_of
from casino.forms import refusals_shown_on
from casino.links import way_back
from casino.models import Player
from casino.refusals import Invalid, Refusal
from responsible_gaming import breaks, limits, reality_checks, returns, reviews, wording
from responsible_gaming.models import Limit
from responsible_gaming.pages.forms import ExclusionForm, IntervalForm, LimitsForm, TimeOutForm
from responsible_gaming.pages.home import page
from responsible_gaming.usage import Use

View = Callable[..., HttpResponse]

_NOT_DONE = (
    "Nothing was changed, and no break has begun, because you had been signed out. "
    "Please do it again on this page."
)


def action(view: Callable[..., HttpResponse | str | None]) -> View:
    """The view gets the player, and gives a page to show or a sentence of news.

    A form sent after its sign-in has ended comes back as a GET, which must not look like success.
    """

    @wraps(view)
    def act(request: HttpRequest, **path: str) -> HttpResponse:
        player = player_of(request)
        if request.method != "POST":
            messages.error(request, _NOT_DONE)
            return redirect("protection:home")
        try:
            result = view(request, player, **path)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect("protection:home")
        if isinstance(result, HttpResponse):
            return result
        if result:
            messages.info(request, result)
        return redirect(way_back(request) or "protection:home")

    return act


@action
def set_limits(request: HttpRequest, player: Player, kind: str) -> HttpResponse | str:
    if kind not in Limit.Kind.values:
        raise Invalid("There is no such limit.")
    form = LimitsForm(kind, request.POST)
    if not form.is_valid():
        return page(request, **{kind: form})
    # One by one, so that a refused increase cannot hold up a decrease beside it.
    news = []
    for period, amount in form.typed().items():
        try:
            news.append(
                _news(limits.set_limit(player=player, kind=kind, period=period, amount=amount))
            )
        except Refusal as refusal:
            messages.error(request, f"Your limit per {period} was not changed. {refusal.message}")
    return " ".join(news)


@action
def remove_limit(request: HttpRequest, player: Player, kind: str, period: str) -> str:
    return _news(limits.set_limit(player=player, kind=kind, period=period, amount=None))


@action
def confirm_increase(request: HttpRequest, player: Player, kind: str, period: str) -> str:
    return _news(limits.confirm_increase(player=player, kind=kind, period=period))


@action
def cancel_increase(request: HttpRequest, player: Player, kind: str, period: str) -> str:
    limits.cancel_increase(player=player, kind=kind, period=period)
    return "The change is cancelled, and your limit stays as it is."


@action
def note_reviewed(request: HttpRequest, player: Player) -> str:
    reviews.note_reviewed(player=player)
    return "Thank you. We will ask again in six months."


@action
def set_interval(request: HttpRequest, player: Player) -> HttpResponse | str:
    form = IntervalForm(request.POST)
    if not form.is_valid():
        return page(request, interval=form)
    play = reality_checks.set_interval(player=player, **form.cleaned_data)
    start = "From now on" if play.minutes == play.chosen_minutes else "After your next check"
    return f"{start}, a reality check comes every {wording.minutes(play.chosen_minutes)}."


@action
def time_out(request: HttpRequest, player: Player) -> HttpResponse | None:
    form = TimeOutForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            breaks.time_out(player=player, **form.cleaned_data)
            return None
    return page(request, time_out=form)


@action
def self_exclude(request: HttpRequest, player: Player) -> HttpResponse | None:
    form = ExclusionForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            breaks.self_exclude(player=player, months=form.cleaned_data["months"])
            return None
    return page(request, exclusion=form)


@action
def ask_to_return(request: HttpRequest, player: Player) -> None:
    returns.ask_to_return(player=player)


@action
def cancel_return(request: HttpRequest, player: Player) -> str:
    returns.cancel_return(player=player)
    return "Your self-exclusion stays in place."


def _news(use: Use) -> str:
    limit = use.limit
    own = wording.quantity(limit.kind, limit.amount)
    if use.is_pending and limit.confirm_from:
        ready = wording.when(limit.confirm_from)
        return f"Your {limit.name} stays {own}. You can confirm the change from {ready}."
    if limit.amount is None:
        return f"You have no {limit.name} of your own."
    return f"Your {limit.name} is now {own}."
