"""Founding a site at its first start, and recognising it at every later one."""

import fcntl
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from casino import append_only, keys
from casino.environment import WrongSetting
from casino.models import Site

_LOCKS = {"start": 0xFA12, "import": 0xFA13}  # any numbers that every process agrees on


class SiteCommand(BaseCommand):
    """A command that needs a migrated site, with its own keys and fixed settings."""

    needs_latest_schema = True

    def execute(self, *args: Any, **options: Any) -> Any:
        if not recognise_site():
            raise CommandError(
                f"There is no site yet with the data folder {settings.DATA_DIR}. "
                "`fairwheel serve` makes one."
            )
        if self.needs_latest_schema and needs_migrating():
            raise CommandError("The database is from an earlier version. Run `fairwheel migrate`.")
        return super().execute(*args, **options)


def prepare() -> None:
    """Make keys on a first start, and bring the database up to date."""
    with one_at_a_time():
        call_command("migrate", interactive=False, verbosity=0, skip_checks=True)


def needs_migrating() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def recognise_site() -> bool:
    """Whether the database holds a site. Stops if that site has other keys or fixed settings."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 35):  # for RETURNING
        raise WrongSetting(
            f"DATABASE_URL: this Python has SQLite {sqlite3.sqlite_version}, and the site needs "
            "3.35 or later. Use a newer Python, or PostgreSQL."
        )
    if Site._meta.db_table not in connection.introspection.table_names():
        return False
    if not (site := Site.objects.values("key_fingerprint", *fixed_settings()).first()):
        return False
    if site["key_fingerprint"] != keys.fingerprint():
        raise WrongSetting(
            f"FAIRWHEEL_KEY_FILE: {settings.KEY_FILE} holds other keys than this database was "
            "made with. Put back its own key file."
        )
    check_fixed_settings(site)
    return True


def check_fixed_settings(stored: Mapping[str, Any]) -> None:
    for name, value in fixed_settings().items():
        if stored[name] != value:
            raise WrongSetting(
                f"FAIRWHEEL_{name.upper()}: it was fixed at {stored[name]} when this site first "
                f"started, and cannot become {value}."
            )


def before_migrating(**_: Any) -> None:
    recognise_site()


def after_migrating(**_: Any) -> None:
    call_command("createcachetable", verbosity=0)
    append_only.install()
    if Site._meta.db_table in connection.introspection.table_names() and not recognise_site():
        keys.create()
        Site.objects.create(key_fingerprint=keys.fingerprint(), **fixed_settings())


@contextmanager
def one_at_a_time(job: str = "start") -> Iterator[None]:
    """Make processes take turns at a job, such as preparing the same folder or database.

    The lock ends with its process, however that ends.
    """
    with (settings.DATA_DIR / f"{job}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if connection.vendor != "postgresql":
            yield
            return
        with connection.advisory_lock(_LOCKS[job]):  # type: ignore[attr-defined]
            yield


@contextmanager
def in_use(*, alone: bool = False) -> Iterator[None]:
    """Servers and workers share the data folder. A restore, which swaps keys, needs it alone."""
    with (settings.DATA_DIR / "use.lock").open("w+") as lock:
        try:
            fcntl.flock(lock, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
        except BlockingIOError:
            who = "The site is running. Stop it first" if alone else "A restore is under way"
            raise CommandError(f"{who}.") from None
        yield


def fixed_settings() -> dict[str, str]:
    return {
        "currency": settings.CURRENCY,
        "time_zone": settings.TIME_ZONE,
        "cashier": settings.CASHIER,
    }
