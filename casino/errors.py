"""The answer to a request that failed: JSON for programs, and a page elsewhere."""

import logging
import sys

from django.contrib.auth.views import redirect_to_login
from django.contrib.sessions.exceptions import SessionInterrupted
from django.core.exceptions import DisallowedHost
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext_lazy
from django.views import csrf, defaults
from django_htmx.http import HttpResponseClientRedirect

from casino.context import site
from casino.monitoring.requests import note_refusal
from casino.refusals import Busy, Forbidden, Invalid, NotFound, NotSignedIn, Refusal, TooLarge
from casino.serving import wrong_address

logger = logging.getLogger(__name__)


class BadCsrfToken(Forbidden):
    message = gettext_lazy(
        "The page's security token is missing or out of date. Reload the page and try again."
    )


class Fault(Refusal):
    code = "error"
    status = 500
    message = gettext_lazy("Something went wrong on our side.")


def as_refusal(error: BaseException | None) -> Refusal | None:
    if isinstance(error, OperationalError | InterfaceError):
        logger.warning("The database failed: %s", error)
        return Busy()
    return error if isinstance(error, Refusal) else None


def answer(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    note_refusal(refusal)
    response: HttpResponse
    if _is_api(request):
        response = JsonResponse(refusal.as_json(), status=refusal.status)
    elif isinstance(refusal, NotSignedIn):
        return _to_sign_in(request)
    else:
        # The frame reads the database for a signed-in player, so these two go without.
        known = None if isinstance(refusal, Busy | TooLarge) else request
        context = {"message": refusal.message, "refusal": refusal, **site(known)}
        page = render_to_string("casino/refusal.html", context, known)
        response = HttpResponse(page, status=refusal.status)
    if refusal.retry_after is not None:
        response["Retry-After"] = refusal.retry_after
    return response


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, SessionInterrupted):
        # The session could not be saved after the view, whose own work may well be committed.
        return answer(request, Busy())
    misled = isinstance(exception, DisallowedHost) and wrong_address.unknown_host(request)
    if _is_api(request):
        return answer(request, Invalid())
    return answer(request, misled) if misled else defaults.bad_request(request, exception)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request):
        return answer(request, Forbidden())
    return defaults.permission_denied(request, exception)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    misled = wrong_address.foreign_origin(request, reason)
    if _is_api(request):
        return answer(request, BadCsrfToken())
    if misled:
        return answer(request, misled)
    # A view may have more to say than that its form has expired.
    view = request.resolver_match.func if request.resolver_match else None
    explain = getattr(view, "on_stale_token", None)
    return explain(request) if explain else csrf.csrf_failure(request, reason)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _is_api(request):
        return answer(request, NotFound())
    return defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    """Also catches a database that fails in middleware, before or after the view."""
    if refusal := as_refusal(sys.exception()):
        return answer(request, refusal)
    if _is_api(request):
        return answer(request, Fault())
    return HttpResponse(render_to_string("500.html", site(None)), status=500)


def _is_api(request: HttpRequest) -> bool:
    return request.path.startswith("/api/") or request.path in ("/healthz", "/metrics")


def _to_sign_in(request: HttpRequest) -> HttpResponse:
    htmx = getattr(request, "htmx", None)
    if not htmx:
        return redirect_to_login(request.get_full_path())
    # htmx would follow a plain redirect, and swap the sign-in page into a fragment.
    return HttpResponseClientRedirect(redirect_to_login(htmx.current_url_abs_path or "/").url)
