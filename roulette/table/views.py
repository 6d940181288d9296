"""The table's page, and its slip. Without JavaScript, every click posts the whole page's form."""

from typing import Any
from urllib.parse import urlencode

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_http_methods, require_POST

from casino import terms
from casino.accounts.access import is_meant_for, player_of, player_or_none
from casino.idempotency import new_key
from casino.refusals import Busy, NotSignedIn, Refusal
from responsible_gaming.jurisdictions import profile
from responsible_gaming.refusals import IdentityUnverified
from roulette.nights import seats
from roulette.rules.calls import DEFAULT_REACH, NEIGHBOUR_REACHES
from roulette.rules.wheel import WHEEL
from roulette.spin import spin
from roulette.table import felt, racetrack, shared
from roulette.table.chips import stack
from roulette.table.options import options_form
from roulette.table.sitting import Sitting
from roulette.table.slip import Slip, UnreadableSlip
from roulette.table.wheel import turn_to
from roulette.tables import find_table
from roulette.wins import is_win
from wallet.refusals import InsufficientFunds

MOST_EDITS = 200


@gzip_page
@require_POST
def slip(request: HttpRequest, slug: str) -> HttpResponse:
    sitting = Sitting(find_table(slug), player_or_none(request))
    readable = _edit(sitting, request.POST, request.POST.getlist("edit"))
    return render(
        request,
        "roulette/table/slip.html#answer",
        {"sitting": sitting},
        status=200 if readable else 400,
    )


@gzip_page
@require_http_methods(["GET", "HEAD", "POST"])
def table(request: HttpRequest, slug: str) -> HttpResponse:
    sitting = Sitting(find_table(slug), player_or_none(request))
    posted = request.method == "POST"
    data = request.POST if posted else _own_address(request, sitting)
    chip = next(
        (chip for chip in sitting.table.chips if str(chip) == data.get("chip")),
        sitting.table.default_chip,
    )
    pressed = request.POST.get("press", "look")
    status = 200 if _edit(sitting, data, [_edit_for(pressed, chip, data)]) else 400

    if pressed in ("spin", "rebet-spin") and not sitting.warning:
        if detour := terms.detour(request, back=_way_back(sitting)):
            return detour
        try:
            player, key = player_of(request), data.get("key", "")
            if sitting.table.is_shared:
                shared.put_down(sitting, player, data.get("server_seed_hash", ""))
                return redirect(f"{request.path}?chip={chip}")
            spin(player=player, slug=slug, entries=sitting.slip.entries, key=key)
            return redirect(f"{request.path}?chip={chip}&played")
        except NotSignedIn:
            return redirect_to_login(_way_back(sitting))
        except Busy:
            raise
        except Refusal as refusal:
            sitting.warning, status = str(refusal.message), refusal.status
            sitting.offers_cashier = isinstance(refusal, InsufficientFunds)
            sitting.offers_contact = isinstance(refusal, IdentityUnverified)
    elif sitting.bar and not sitting.warning:
        sitting.warning = str(sitting.bar.message)
    elif sitting.balance == 0 and not sitting.warning:
        sitting.warning, sitting.offers_cashier = _("Your balance is empty."), True

    context = _page(request, sitting) | {"chip": chip, "marked": not (posted or data.get("slip"))}
    if sitting.table.is_shared:
        context = shared.page(sitting, context, is_editing=posted)
        if guest := seats.guest_at(sitting.table, sitting.player):
            context |= seats.context_for(guest)
            return render(request, "roulette/nights/table.html", context, status=status)
        return render(request, "roulette/shared/page.html", context, status=status)
    return render(request, "roulette/table/page.html", context, status=status)


def _own_address(request: HttpRequest, sitting: Sitting) -> QueryDict:
    """The query, unless it carries the chips of a player who is no longer the one signed in."""
    owner = request.GET.get("for")
    return request.GET if not owner or is_meant_for(sitting.player, owner) else QueryDict()


def _edit(sitting: Sitting, data: QueryDict, edits: list[str]) -> bool:
    try:
        sitting.slip = Slip.read(data.get("slip", ""), data.get("history", ""))
        if len(edits) > MOST_EDITS:
            raise UnreadableSlip
        sitting.edit(edits)
    except UnreadableSlip:
        sitting.warning = _("That bet could not be read, and was not placed.")
        return False
    return True


def _edit_for(pressed: str, chip: int, data: QueryDict) -> str:
    """Say what the page's script would have said for that button."""
    if pressed.startswith(("place ", "call ")):
        return f"{pressed} {chip}"
    if pressed in ("last-bet", "rebet-spin"):
        return f"lay {data.get('last', '')}"
    return {"spin": "look", "cancel-all": "clear"}.get(pressed, pressed)


def _way_back(sitting: Sitting) -> str:
    owner = {"for": sitting.player.public_id} if sitting.player else {}
    query = f"?{urlencode({'slip': sitting.slip.text, **owner})}" if sitting.slip.stakes else ""
    return sitting.table.get_absolute_url() + query


def _page(request: HttpRequest, sitting: Sitting) -> dict[str, Any]:
    table, last = sitting.table, next(iter(sitting.rounds), None)
    number = last.number if last else None
    return {
        "table": table,
        "sitting": sitting,
        "recent": sitting.rounds,
        "last": last,
        "last_won": last and is_win(last),
        "just_played": last and "played" in request.GET and not last.is_void,
        "number": number,
        "turn": turn_to(number),
        "key": new_key(),
        "way_back": _way_back(sitting),
        "french": felt.is_french(table.zero_rule),
        "targets": felt.targets(sitting.rules),
        "placard": felt.placard(sitting.rules),
        "rack": [stack(chip) for chip in table.chips],
        "racetrack": racetrack,
        "reach": {"default": DEFAULT_REACH, "most": max(NEIGHBOUR_REACHES)},
        "options": options_form(request),
        "facts": {
            "slug": table.slug,
            "zeroRule": table.zero_rule,
            "signedIn": bool(sitting.player),
            "quickPlay": profile().quick_play,
            "wheel": WHEEL,
        },
    }
