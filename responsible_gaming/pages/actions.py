"""What the forms of the player's own view do. Each ends on that page, or where it began."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from casino.accounts.access import is_meant_for, player_of
from casino.forms import refusals_shown_on
from casino.links import way_back
from casino.models import Player
from casino.refusals import Invalid, Refusal
from responsible_gaming import breaks, limits, offer, reality_checks, returns, reviews, wording
from responsible_gaming.models import Break, Limit
from responsible_gaming.pages.forms import ExclusionForm, IntervalForm, LimitsForm, TimeOutForm
from responsible_gaming.pages.home import page
from responsible_gaming.pages.stale import begins_a_break
from responsible_gaming.refusals import NothingPending
from responsible_gaming.sentences import each_limit
from responsible_gaming.usage import Use

View = Callable[..., HttpResponse]

_NOT_CHANGED = {
    "day": gettext_lazy("Your limit per day was not changed."),
    "week": gettext_lazy("Your limit per week was not changed."),
    "month": gettext_lazy("Your limit per month was not changed."),
}


def action(view: Callable[..., HttpResponse | str | None]) -> View:
    """The view gets the player, and gives a page to show or a sentence of news.

    A GET, as when a page of errors is reopened, does nothing and says nothing.
    """

    @wraps(view)
    def act(request: HttpRequest, **path: str) -> HttpResponse:
        player = player_of(request)
        if request.method != "POST":
            return redirect("protection:home")
        if not is_meant_for(player, request.POST.get("account")):
            news = _("Nothing was changed: that page was for another account than this one.")
            messages.error(request, news)
            return redirect("lobby")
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
        raise Invalid(_("There is no such limit."))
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
            messages.error(request, f"{_NOT_CHANGED[period]} {refusal.message}")
    return " ".join(news)


@action
def decline_offer(request: HttpRequest, player: Player) -> str:
    offer.decline(player=player)
    return _("You can set a limit at any time.")


@action
def remove_limit(request: HttpRequest, player: Player, kind: str, period: str) -> str:
    return _news(limits.set_limit(player=player, kind=kind, period=period, amount=None))


@action
def confirm_increase(request: HttpRequest, player: Player, kind: str, period: str) -> str:
    seen = request.POST.get("seen", "")
    return _news(limits.confirm_increase(player=player, kind=kind, period=period, seen=seen))


@action
def cancel_increase(request: HttpRequest, player: Player, kind: str, period: str) -> str:
    was_pending = limits.cancel_increase(player=player, kind=kind, period=period)
    which = {"kind": kind, "period": period}
    limit = player.limits.filter(**which).first() or Limit(**which)
    if not was_pending:
        gone = _("Nothing was cancelled, because that change was no longer waiting.")
        raise NothingPending(f"{gone} {_standing(limit)}")
    cancelled = _("The change is cancelled.")
    return f"{cancelled} {_staying(limit)}"


@action
def note_reviewed(request: HttpRequest, player: Player) -> str:
    reviews.note_reviewed(player=player)
    return _("Thank you. We will ask again in six months.")


@action
def set_interval(request: HttpRequest, player: Player) -> HttpResponse | str:
    form = IntervalForm(request.POST)
    if not form.is_valid():
        return page(request, interval=form)
    play = reality_checks.set_interval(player=player, **form.cleaned_data)
    interval = {"length": wording.minutes(play.chosen_minutes)}
    if play.minutes == play.chosen_minutes:
        return _("From now on, a reality check comes every %(length)s.") % interval
    return _("After your next check, a reality check comes every %(length)s.") % interval


@begins_a_break(Break.Kind.TIME_OUT)
@action
def time_out(request: HttpRequest, player: Player) -> HttpResponse | None:
    form = TimeOutForm(request.POST)
    if form.is_valid():
        with refusals_shown_on(form):
            breaks.time_out(player=player, **form.cleaned_data)
            return None
    return page(request, time_out=form)


@begins_a_break(Break.Kind.SELF_EXCLUSION)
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
    return _("Your self-exclusion stays in place.")


def _news(use: Use) -> str:
    limit = use.limit
    if not (use.is_pending and limit.confirm_from):
        return _standing(limit)
    ready = _("You can confirm the change from %(time)s.") % {
        "time": wording.when(limit.confirm_from)
    }
    return f"{_staying(limit)} {ready}"


def _standing(limit: Limit) -> str:
    which = limit.kind, limit.period
    if limit.amount is None:
        return str(each_limit.IS_UNSET[which])
    return each_limit.IS_NOW[which] % {"amount": wording.quantity(limit.kind, limit.amount)}


def _staying(limit: Limit) -> str:
    amount = wording.quantity(limit.kind, limit.amount)
    return each_limit.STAYS[limit.kind, limit.period] % {"amount": amount}
