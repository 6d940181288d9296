"""The `fairwheel` command."""

import gc
import logging
import os
import secrets
import signal
import sys
import tempfile
from importlib.metadata import version

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import DatabaseError, OperationalError

from casino.environment import WrongSetting, warnings

NEED_NO_DATA = {"help", "version", "check", "verify", "rngtest", "--help", "-h", "--version"}
GC_THRESHOLD = 50_000
"""At Python's 700, starting, migrating and the audit keep stopping to collect."""


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    logging.captureWarnings(True)
    gc.set_threshold(GC_THRESHOLD)
    command, *options = sys.argv[1:] or ["help"]
    if command in ("version", "--version"):  # Django would print its own
        sys.stdout.write(f"fairwheel {version('fairwheel')}\n")
        return
    try:
        has_keys = os.path.exists(settings.KEY_FILE)  # noqa: PTH110 (this one never raises)
        for line in warnings:
            print(f"Warning: {line}", file=sys.stderr)
        if command == "check" and not has_keys:
            # Settings can be checked before the first start, which makes a key like this one.
            settings.SECRET_KEY = secrets.token_hex(32)
        if command not in NEED_NO_DATA and not {"--help", "-h"} & {*options}:
            _make_data_folder()
        execute_from_command_line(["fairwheel", command, *options])
    except WrongSetting as error:
        sys.exit(str(error))
    except DatabaseError as error:
        if type(error) not in (OperationalError, DatabaseError):  # a fault of ours, to be traced
            raise
        name = "FAIRWHEEL_DATA_DIR" if _on_sqlite() else "DATABASE_URL"
        sys.exit(f"{name}: the database cannot be used: {' '.join(str(error).split())}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)


def _make_data_folder() -> None:
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=settings.DATA_DIR).close()
    except OSError as error:
        raise WrongSetting(f"FAIRWHEEL_DATA_DIR: {settings.DATA_DIR}: {error.strerror}.") from None


def _on_sqlite() -> bool:
    return bool(settings.DATABASES["default"]["ENGINE"].endswith("sqlite3"))
