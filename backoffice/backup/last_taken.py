"""When the site was last backed up, for the set-up list.

The time is in the database's cache table, which every machine reads and no backup holds. So taking
a backup changes none of the site's data, and a restored site has yet to be backed up.
"""

from contextlib import suppress
from datetime import datetime

from django.core.cache import caches
from django.db import DatabaseError
from django.utils import timezone

_KEY = "when-last-backed-up"


def note_backup() -> None:
    with suppress(DatabaseError):  # a database that takes no writes can still be backed up
        caches["database"].set(_KEY, timezone.now(), timeout=None)


def last_backup() -> datetime | None:
    taken_at: datetime | None = caches["database"].get(_KEY)
    return taken_at
