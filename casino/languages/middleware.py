"""Activates the reader's language for a request, in two steps.

Django's own middleware knows nothing of accounts, and would translate the desk.
"""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

from casino.languages.catalogues import ENGLISH
from casino.languages.choice import language_of_visitor, offered
from casino.middleware import Handler

__all__ = ["account_language", "remember", "visitor_language"]

_FOR_STAFF = ("/admin/", "/healthz", "/metrics")


def visitor_language(get_response: Handler) -> Handler:
    """Comes early and needs no database, so that a refusal by any middleware is translated."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if offered() == [ENGLISH] or request.path.startswith(_FOR_STAFF):
            return get_response(request)
        request.LANGUAGE_CODE = language_of_visitor(request)
        with translation.override(request.LANGUAGE_CODE):
            response = get_response(request)
            response.headers.setdefault("Content-Language", translation.get_language() or "")
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def account_language(get_response: Handler) -> Handler:
    """An account's language overrides the browser's, and the browser is told to remember it.

    So a page that is shown without the account, because the sign-in has ended or the database is
    away, is in the same language.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if len(settings.LANGUAGES) == 1 or request.path.startswith(_FOR_STAFF):
            return get_response(request)
        if (own := getattr(request.user, "language", "")) in offered():
            translation.activate(own)
        response = get_response(request)
        if (language := translation.get_language()) and language != request.LANGUAGE_CODE:
            remember(response, language)
        return response

    return middleware


def remember(response: HttpResponse, language: str) -> None:
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME,
        language,
        max_age=365 * 24 * 3600,
        secure=settings.HTTPS,
        httponly=True,
        samesite="Lax",
    )
