"""How often one client may ask. These guard the server; no player protection relies on them."""

import time
from dataclasses import dataclass

from django.conf import settings
from django.core.cache import caches
from django.http import HttpRequest
from rest_framework.throttling import BaseThrottle

from casino.refusals import Throttled

WINDOW = 60


@dataclass(frozen=True)
class Rate:
    name: str
    per_minute: int
    cache: str = "default"


# Counted in each process: a shared counter would cost a spin more statements than its own.
REQUESTS = Rate("requests", 3000, cache="process")
VERIFY = Rate("verify", 300)
EXPORT = Rate("export", 10)


def throttle(request: HttpRequest, rate: Rate) -> None:
    """Count the request for its player or, signed out, its address, and refuse one too many."""
    if not settings.RATE_LIMITS:
        return
    who = request.user.pk or BaseThrottle().get_ident(request)  # type: ignore[arg-type]
    window, elapsed = divmod(int(time.time()), WINDOW)
    cache, key = caches[rate.cache], f"throttle:{rate.name}:{who}:{window}"
    try:
        count = cache.incr(key)
    except ValueError:
        count = 1
        cache.add(key, count, 2 * WINDOW)
    if count > rate.per_minute:
        raise Throttled(seconds=WINDOW - elapsed)
