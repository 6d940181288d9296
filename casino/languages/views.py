"""The language switch."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import translation
from django.views.decorators.http import require_POST

from casino.accounts.access import is_meant_for
from casino.languages.choice import check_offered, choose
from casino.languages.middleware import remember
from casino.links import way_back
from casino.models import Player

__all__ = ["switch"]


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    check_offered(language)
    if isinstance(request.user, Player) and is_meant_for(request.user, request.POST.get("account")):
        choose(player=request.user, language=language)
    translation.activate(language)
    response = redirect(way_back(request) or "lobby")
    remember(response, language)
    return response
