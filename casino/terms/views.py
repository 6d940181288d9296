from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from casino import terms
from casino.accounts.access import player_of, player_or_none
from casino.forms import refusals_shown_on
from casino.links import way_back
from casino.models import LegalText
from casino.refusals import NotFound
from casino.rendering.markdown import as_html
from casino.terms.forms import ask_for_acceptance


@require_safe
def read(request: HttpRequest, kind: str, version: int | None = None) -> HttpResponse:
    """The text in force or an earlier one, with the way to each version."""
    versions = list(LegalText.objects.filter(kind=kind).defer("texts").order_by("-version"))
    text = next((each for each in versions if version in (None, each.version)), None)
    if text is None:
        raise NotFound(None if versions else _("This site has not published that text."))
    player = player_or_none(request)
    accepted = player and player.acceptances.filter(terms=text).first()
    context = {"versions": versions, "accepted": accepted, **_shown(text)}
    return render(request, "casino/terms/read.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def accept(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    onward = HttpResponseRedirect(way_back(request) or reverse("lobby"))
    if not (player.terms_due and (text := terms.latest())):
        return onward
    form = forms.Form(request.POST if request.method == "POST" else None)
    ask_for_acceptance(form, text)
    if form.is_valid():
        with refusals_shown_on(form):
            terms.accept(player=player, version=text.version)
            messages.info(request, _("You have accepted the terms."))
            return onward
    return render(request, "casino/terms/accept.html", {"form": form, **_shown(text)})


def _shown(text: LegalText) -> dict[str, Any]:
    language = terms.language_shown(text)
    return {"text": text, "written_in": language, "body": as_html(text.texts[language])}
