"""Telling the operator that browsers reach the site at another address than `FAIRWHEEL_URL`."""

import logging
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest
from django.middleware.csrf import REASON_BAD_ORIGIN, REASON_BAD_REFERER
from django.utils.translation import gettext as _

from casino.refusals import Forbidden, Invalid, Refusal

logger = logging.getLogger(__name__)

_LONGEST = 300


def foreign_origin(request: HttpRequest, reason: str) -> Refusal | None:
    """Log and explain a CSRF check that failed for where the form came from, if this one did."""
    origin, referer = (request.headers.get(name, "") for name in ("Origin", "Referer"))
    if reason == REASON_BAD_REFERER % referer:
        origin = urlsplit(referer)._replace(path="", query="", fragment="").geturl()
    elif reason != REASON_BAD_ORIGIN % origin or origin == "null":
        return None
    return Forbidden(_explained(origin))


def unknown_host(request: HttpRequest) -> Refusal:
    """Log and explain a request for a host that the site does not answer to."""
    return Invalid(_explained(request.headers.get("Host", "")))


def _explained(address: str) -> str:
    facts = {"address": address[:_LONGEST], "url": settings.SITE_URL}
    logger.warning(
        "A request by way of %(address)s was refused, because FAIRWHEEL_URL is %(url)s. "
        "If that is the site's public address, set FAIRWHEEL_URL to it and restart.",
        facts,
    )
    message = _(
        "Nothing has changed. This request came by way of %(address)s, but the site is set up for "
        "%(url)s. If you run the site, and the first is its public address, set FAIRWHEEL_URL to "
        "it and restart."
    )
    return message % facts
