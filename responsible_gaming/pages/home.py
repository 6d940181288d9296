"""The player's own view, and the public page of help."""

from typing import Any

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from casino.accounts.access import player_of
from casino.links import way_back
from casino.lock import real_time, time_for
from responsible_gaming import activity, charts, returns, reviews
from responsible_gaming.bars import bars_of
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import HelpLink, Limit
from responsible_gaming.pages.forms import ExclusionForm, IntervalForm, LimitsForm, TimeOutForm
from responsible_gaming.reality_checks import play_of
from responsible_gaming.usage import limits_of
from wallet.ledger import wallet_of

_RECENT = 20
_CARDS = {
    "deposit": {
        "title": _("Deposit limits"),
        "counts": _("What you pay in. Withdrawing gives none of it back."),
        "form_name": _("New deposit limits"),
        "button": _("Set deposit limits"),
    },
    "loss": {
        "title": _("Loss limits"),
        "counts": _(
            "What you stake, less what comes back. A spin has to fit even if it loses all."
        ),
        "form_name": _("New loss limits"),
        "button": _("Set loss limits"),
    },
    "wager": {
        "title": _("Wager limits"),
        "counts": _("What you stake, whether it wins or not."),
        "form_name": _("New wager limits"),
        "button": _("Set wager limits"),
    },
    "time": {
        "title": _("Time limits"),
        "counts": _("The time from spin to spin, within your play sessions."),
        "form_name": _("New time limits"),
        "button": _("Set time limits"),
    },
}


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return page(request)


def page(request: HttpRequest, **sent: BaseForm) -> HttpResponse:
    """A form in `sent` takes the place of the empty one of its name, to show its errors."""
    player = player_of(request)
    now = time_for(player)
    uses, play = limits_of(player, now), play_of(player, now)
    days = activity.last_days(player, charts.DAYS, now)
    forms: dict[str, BaseForm] = {
        **{kind: LimitsForm(kind) for kind in Limit.Kind.values},
        "time_out": TimeOutForm(),
        "exclusion": ExclusionForm(),
        "interval": IntervalForm(initial={"minutes": play.chosen_minutes}),
        **sent,
    }
    context: dict[str, Any] = {
        "now": real_time(now),
        "forms": forms,
        "has_errors": bool(sent),
        "next": way_back(request),
        "profile": profile(),
        "wait_hours": int(profile().increase_wait.total_seconds()) // 3600,
        "kinds": [
            {
                "name": kind,
                **words,
                "form": forms[kind],
                "uses": [use for use in uses if use.limit.kind == kind],
            }
            for kind, words in _CARDS.items()
        ],
        "play": play,
        "bars": bars_of(player, now),
        "return_request": returns.under_way(player, now),
        "review_is_owed": reviews.is_owed(player, now),
        "balance": wallet_of(player).balance,
        "days": days,
        "charts": charts.charts_of(days),
        "changes": player.limit_changes.order_by("-at", "-id")[:_RECENT],
        "breaks": player.breaks.order_by("-started_at")[:_RECENT],
        "notices": player.notices.order_by("-created_at")[:_RECENT],
        "help": _help(),
    }
    return render(request, "responsible_gaming/home.html", context)


@require_safe
def get_help(request: HttpRequest) -> HttpResponse:
    return render(request, "responsible_gaming/help.html", {"help": _help()})


def _help() -> list[tuple[str, list[HelpLink]]]:
    links = list(HelpLink.objects.all())
    groups = ((kind.label, [each for each in links if each.kind == kind]) for kind in HelpLink.Kind)
    return [(str(title), members) for title, members in groups if members]
