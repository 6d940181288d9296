from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from casino import errors
from casino.refusals import TooLarge
from casino.serving.bodies import broken_limit

Handler = Callable[[HttpRequest], HttpResponse]


def client_address(get_response: Handler) -> Handler:
    """Make `REMOTE_ADDR` the address that the outermost of the operator's proxies saw.

    Each proxy appends one entry to X-Forwarded-For, and whatever comes before those is the
    client's own claim. A header that is too short, or garbled, leaves the peer's address.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if settings.PROXY_COUNT:
            with suppress(IndexError, ValueError):
                entries = request.META.get("HTTP_X_FORWARDED_FOR", "").split(",")
                address = _without_port(entries[-settings.PROXY_COUNT].strip())
                request.META["REMOTE_ADDR"] = str(ip_address(address))
        return get_response(request)

    return middleware


def _without_port(address: str) -> str:
    if address.startswith("["):
        return address[1:].partition("]")[0]
    return address.partition(":")[0] if "." in address.partition(":")[0] else address


def limit_size(get_response: Handler) -> Handler:
    """Refuse a large body without reading it, and before the database is asked anything."""

    def middleware(request: HttpRequest) -> HttpResponse:
        declared = str(request.META.get("CONTENT_LENGTH", ""))
        if declared.isdecimal() and (limit := broken_limit(request.path_info, int(declared))):
            message = _("The request is larger than %(size)s.") % {"size": _size(limit)}
            return errors.answer(request, TooLarge(message))
        return get_response(request)

    return middleware


def _size(limit: int) -> str:
    return f"{limit / 2**20:g} MiB" if limit >= 2**20 else f"{limit / 2**10:g} KiB"


def no_store(get_response: Handler) -> Handler:
    """Keep pages out of caches, so that Back never shows an old balance."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return middleware


class AnswerRefusals(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        refusal = errors.as_refusal(error)
        return errors.answer(request, refusal) if refusal else None
