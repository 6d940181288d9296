"""The `fairwheel` command."""

import os
import sys

from django.conf import settings
from django.core.management import execute_from_command_line
from django.db import OperationalError

from casino.environment import WrongSetting

NEED_NO_DATA = {"help", "version", "check", "verify", "rngtest", "--help", "-h", "--version"}


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "casino.settings"
    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        data_dir = settings.DATA_DIR
        if command not in NEED_NO_DATA:
            try:
                data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
            except OSError as error:
                raise WrongSetting(f"FAIRWHEEL_DATA_DIR: {data_dir}: {error.strerror}.") from None
        execute_from_command_line(["fairwheel", *sys.argv[1:]])
    except WrongSetting as error:
        sys.exit(str(error))
    except OperationalError as error:
        sys.exit(f"DATABASE_URL: the database cannot be used: {' '.join(str(error).split())}")
