"""How often one client may ask. These guard the server; no player protection relies on them."""

import time
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network, ip_address

from django.conf import settings
from django.core.cache import BaseCache, caches
from django.db import OperationalError
from django.http import HttpRequest

from casino.refusals import Busy, Throttled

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
    who = request.user.pk or _network(request.META["REMOTE_ADDR"])
    window, elapsed = divmod(int(time.time()), WINDOW)
    key = f"throttle:{rate.name}:{who}:{window}"
    try:
        count = _count(caches[rate.cache], key)
    except (Busy, OperationalError):  # what is only read must not need a write
        count = _count(caches["process"], key)
    if count > rate.per_minute:
        raise Throttled(seconds=WINDOW - elapsed)


def _count(cache: BaseCache, key: str) -> int:
    try:
        return cache.incr(key)
    except ValueError:
        cache.add(key, 0, 2 * WINDOW)
    try:
        return cache.incr(key)
    except ValueError:  # gone again, as Redis has just left or come back
        return 1


def _network(client: str) -> str:
    """One IPv6 customer has a whole /64 to choose addresses from."""
    address = ip_address(client)
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return client
