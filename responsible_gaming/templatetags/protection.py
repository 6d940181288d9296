"""Protection's places in the page frame, the table and the wallet, and its wording in templates."""

from datetime import timedelta
from typing import Any

from django import template
from django.conf import settings
from django.http import HttpRequest
from django.template import Context
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from casino.accounts.access import player_or_none
from casino.lock import time_for
from casino.models import Player
from responsible_gaming import first_start, offer, wording
from responsible_gaming.bars import bars_of
from responsible_gaming.jurisdictions import profile
from responsible_gaming.models import Limit
from responsible_gaming.pages.forms import LimitsForm
from responsible_gaming.pages.reminders import reminders_for
from responsible_gaming.play_sessions import current_session
from responsible_gaming.refusals import IdentityUnverified
from responsible_gaming.site_caps import is_identified, which_applies
from responsible_gaming.usage import limits_of

register = template.Library()

register.filter("moment", wording.when)
register.filter("length_in_words", wording.length)
register.filter("minutes", wording.minutes)
register.filter("help_text", first_start.shown)
register.filter(which_applies)


@register.filter
def of_kind(amount: int | None, kind: str) -> str:
    return wording.quantity(kind, amount)


@register.filter
def stopwatch(time: timedelta) -> str:
    minutes, seconds = divmod(int(time.total_seconds()), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


@register.simple_tag(takes_context=True)
def own_account(context: Context, player: Player) -> str:
    """The CSRF token, and the one account for which the form may act. See `pages.stale`."""
    token = CsrfTokenNode().render(context)
    return format_html('{}<input type="hidden" name="account" value="{}">', token, player.public_id)


@register.inclusion_tag("responsible_gaming/frame/links.html", takes_context=True)
def protection_links(context: Context) -> dict[str, Any]:
    return _about(context)


@register.inclusion_tag("responsible_gaming/frame/notices.html", takes_context=True)
def protection_notices(context: Context) -> dict[str, Any]:
    about = _about(context)
    return about | reminders_for(about["player"]) if about["player"] else about


@register.inclusion_tag("responsible_gaming/frame/clock.html", takes_context=True)
def session_clock(context: Context) -> dict[str, Any]:
    about = _about(context)
    if player := about["player"]:
        now = time_for(player)
        session = about["session"] = current_session(player, now)
        about["elapsed"] = now - session.started_at if session else timedelta()
    return about


@register.inclusion_tag("responsible_gaming/frame/offer.html", takes_context=True)
def limits_offer(context: Context) -> dict[str, Any]:
    """Beside the cashier: a break in force, the deposit limits, or the offer to set them."""
    about = _about(context)
    player, required = about["player"], profile().requires_deposit_limits
    now = time_for(player)
    uses = limits_of(player, now, kind=Limit.Kind.DEPOSIT)
    is_unchecked = settings.IDENTITY_CHECK_REQUIRED and not is_identified(player, now)
    return about | {
        "refusal": bars_of(player, now).refusal(),
        "uses": uses,
        "required": required,
        "form": LimitsForm(Limit.Kind.DEPOSIT) if offer.is_made_to(player) else None,
        "may_decline": profile().offer_needs_answer,
        "identity": IdentityUnverified() if is_unchecked else None,
    }


@register.simple_tag(takes_context=True)
def deposit_awaits_offer(context: Context) -> bool:
    return offer.stands_before_deposit(_about(context)["player"])


def _about(context: Context) -> dict[str, Any]:
    request: HttpRequest | None = context.get("request")
    if request is None or not hasattr(request, "user"):
        return {"player": None}
    return {"player": player_or_none(request), "next": request.get_full_path()}
