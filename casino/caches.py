"""The cache that the web servers share. It holds only what may be lost, such as counts."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import Any, ClassVar, TypeVar

from django.conf import settings
from django.core.cache import caches
from django.core.cache.backends.base import DEFAULT_TIMEOUT, BaseCache
from django.core.cache.backends.db import DatabaseCache
from django.db import OperationalError, connection, transaction
from django.utils import timezone
from redis import Redis, RedisError

from casino.refusals import Busy

logger = logging.getLogger(__name__)

Answer = TypeVar("Answer")

REST = 5
"""Seconds for which Redis is left alone after it fails, so that few requests wait for it."""

LOCK_WAIT = 1
"""Seconds for which a request waits for one of allauth's locks, as allauth itself would."""

LONGEST_KEPT = timedelta(minutes=15)
"""No count is kept for over five minutes. The rest allows for clocks that differ."""


def forget_counts_dated_ahead() -> None:
    """They would keep players out until that date. Raises `RedisError` if Redis is away."""
    for_ever = datetime(9999, 1, 1, tzinfo=UTC)
    ends = map(connection.ops.adapt_datetimefield_value, (timezone.now() + LONGEST_KEPT, for_ever))
    with connection.cursor() as cursor:
        cursor.execute("DELETE FROM casino_cache WHERE expires BETWEEN %s AND %s", [*ends])
    if settings.REDIS_URL:
        with Redis.from_url(settings.REDIS_URL, socket_timeout=REST) as redis:
            for key in redis.scan_iter(caches["default"].make_key("allauth:rl:*")):
                if redis.ttl(key) > LONGEST_KEPT.total_seconds():
                    redis.delete(key)


def _add_or_lock(key: Any, add: Callable[[], bool]) -> bool:
    """allauth locks a count with `add`, and takes a lock it cannot get for too many attempts.

    That is no fault of the player's: the lock of a worker that died stays for ten seconds.
    """
    deadline = time.monotonic() + LOCK_WAIT
    while not add():
        if not str(key).endswith(":lock"):
            return False
        if time.monotonic() >= deadline:
            raise Busy
        time.sleep(0.02)
    return True


def _busy_on_failure(execute: Callable[..., Answer], *statement: Any) -> Answer:
    try:
        return execute(*statement)
    except OperationalError as error:
        raise Busy from error


class Database(DatabaseCache):
    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        return _add_or_lock(key, lambda: self._add(key, value, timeout, version))

    def _add(self, key: Any, value: Any, timeout: Any, version: int | None) -> bool:
        """Raises `Busy`, or the transaction's error, while the database takes no writes.

        Django would answer False, for which allauth blames the player: too many attempts.
        """
        # In this order, as SQLite's wait for its writer retries on the errors of `BEGIN`.
        with transaction.atomic(), connection.execute_wrapper(_busy_on_failure):
            return super().add(key, value, timeout, version)

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        """Under the row's lock: Django reads and then writes, which would lose counts."""
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(
                "UPDATE casino_cache SET expires = expires WHERE cache_key = %s",
                [self.make_key(key, version)],
            )
            return super().incr(key, delta, version)


class RedisOrDatabase(BaseCache):
    """Redis while it answers, and otherwise the database, where counts start afresh."""

    _resting_until: ClassVar[float] = 0.0

    def __init__(self, location: str, params: dict[str, Any]) -> None:
        super().__init__(params)

    def add(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> bool:
        # Reading first keeps a frozen Redis from taking a lock when it thaws, long after the
        # request that would have released it.
        def add_to(cache: BaseCache) -> bool:
            return not cache.has_key(key, version) and cache.add(key, value, timeout, version)

        return _add_or_lock(key, lambda: self._ask(add_to))

    def get(self, key: Any, default: Any = None, version: int | None = None) -> Any:
        return self._ask(lambda cache: cache.get(key, default, version))

    def set(
        self, key: Any, value: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None
    ) -> None:
        self._ask(lambda cache: cache.set(key, value, timeout, version))

    def incr(self, key: Any, delta: int = 1, version: int | None = None) -> int:
        return self._ask(lambda cache: cache.incr(key, delta, version))

    def touch(self, key: Any, timeout: Any = DEFAULT_TIMEOUT, version: int | None = None) -> bool:
        return self._ask(lambda cache: cache.touch(key, timeout, version))

    def delete(self, key: Any, version: int | None = None) -> bool:
        return self._ask(lambda cache: cache.delete(key, version))

    @classmethod
    def _ask(cls, question: Callable[[BaseCache], Answer]) -> Answer:
        if time.monotonic() >= cls._resting_until:
            try:
                return question(caches["redis"])
            except RedisError as error:
                cls._resting_until = time.monotonic() + REST
                logger.warning("Redis failed, so throttles count in the database: %s", error)
        return question(caches["database"])
