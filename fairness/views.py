"""The fairness pages: seeds, hand history, one round, and the verifier."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, StreamingHttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from casino import throttles
from casino.accounts.access import player_of
from casino.accounts.downloads import download
from casino.forms import refusals_shown_on
from casino.paging import page_of
from fairness import export, seeds, signing, workings
from fairness.draw import commitment
from fairness.forms import HistoryFilter, RotationForm, VerifyForm
from fairness.models import Slip
from fairness.rounds import rounds_of
from fairness.verifier.keys import fingerprint, read_key


@require_http_methods(["GET", "HEAD", "POST"])
def seed_pairs(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    form = RotationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        asked = dict(form.cleaned_data)
        round_id = asked.pop("round")
        with refusals_shown_on(form):
            seeds.rotate(player=player, **asked)
            messages.success(
                request, _("Your seeds are rotated, and the old server seed is revealed.")
            )
            return redirect("fairness:round", round_id) if round_id else redirect("fairness:seeds")

    pair = seeds.active_pair(player)
    revealed = player.seed_pairs.filter(revealed_at__isnull=False)
    context = {
        "form": form,
        "back_to": getattr(form, "cleaned_data", {}).get("round"),
        "pair": pair,
        "nonce": seeds.next_nonce(pair),
        "revealed": page_of(revealed, request, by="-created_at", size=10),
        "keys": [
            key | {"fingerprint": fingerprint(read_key(key["public_key"]))}
            for key in signing.public_keys()
        ],
    }
    return render(request, "fairness/seeds.html", context)


@require_safe
def history(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    filters = HistoryFilter(request.GET, rounds_of(player))
    rounds = page_of(filters.rounds(), request, by="-played_at") if filters.is_valid() else None
    dropped = player.slips.filter(status=Slip.Status.DROPPED).count()
    context = {"filters": filters, "rounds": rounds, "dropped": dropped}
    return render(request, "fairness/history.html", context)


@require_safe
def one_round(request: HttpRequest, id: UUID) -> HttpResponse:
    round = get_object_or_404(rounds_of(player_of(request)), id=id)
    context = {"round": round, "pair": round.seeds, "form": RotationForm(), "back_to": round.id}
    return render(request, "fairness/round.html", context)


@require_safe
def verify(request: HttpRequest) -> HttpResponse:
    asked = VerifyForm.base_fields.keys() & request.GET.keys()
    if asked:
        throttles.throttle(request, throttles.VERIFY)
    form = VerifyForm(request.GET if asked else None)
    context: dict[str, Any] = {"form": form, "steps": [], "findings": []}
    if form.is_valid():
        question = form.question()
        context["commitment"] = commitment(question.server_seed)
        context["steps"] = workings.steps(question)
        context["findings"] = workings.findings(question)
    return render(request, "fairness/verify.html", context)


@require_safe
def public_keys(request: HttpRequest) -> JsonResponse:
    # Outside verifiers may ask from their own pages.
    return JsonResponse(
        {"keys": signing.public_keys()}, headers={"Access-Control-Allow-Origin": "*"}
    )


@download
@require_safe
def export_history(request: HttpRequest) -> StreamingHttpResponse:
    """The API's export for a link, whose refusals must be pages."""
    player = player_of(request)
    throttles.throttle(request, throttles.EXPORT)
    return export.as_download(player)
