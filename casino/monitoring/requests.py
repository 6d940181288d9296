"""Gives each request an id, a line in the log and its place in the metrics."""

import logging
import re
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from casino.monitoring import logs, metrics
from casino.refusals import Refusal
from casino.signals import player_refused

logger = logging.getLogger("casino.requests")

_PROXYS_ID = re.compile(r"[A-Za-z0-9-]{8,64}")
_refusal: ContextVar[str | None] = ContextVar("refusal", default=None)


@receiver(player_refused)
def note_refusal(refusal: Refusal, **_: Any) -> None:
    """A form shows its refusal in a page with status 200, so the answer alone would not tell."""
    _refusal.set(refusal.code)


class Observe:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        started, id = time.perf_counter(), _id_for(request)
        token = logs.request_id.set(id)
        _refusal.set(None)
        try:
            response = self.get_response(request)
            response["X-Request-ID"] = id
            _report(request, response.status_code, time.perf_counter() - started)
            return response
        finally:
            logs.request_id.reset(token)


def _id_for(request: HttpRequest) -> str:
    given: str = request.META.get("HTTP_X_REQUEST_ID", "")
    return given if settings.PROXY_COUNT and _PROXYS_ID.fullmatch(given) else secrets.token_hex(8)


def _report(request: HttpRequest, status: int, seconds: float) -> None:
    view = request.resolver_match.view_name if request.resolver_match else "none"
    refusal = _refusal.get()
    metrics.count_request(view=view, status=status, refusal=refusal, seconds=seconds)
    level = logging.ERROR if status >= 500 else logging.INFO
    if logger.isEnabledFor(level):
        fields = {
            "status": status,
            "view": view,
            "refusal": refusal,
            "ms": round(seconds * 1000, 1),
            "client": request.META.get("REMOTE_ADDR"),
        }
        # Never the query string, which can hold a name, a seed or a link to go on to.
        logger.log(level, "%s %s", request.method, request.path[:300], extra={"fields": fields})
