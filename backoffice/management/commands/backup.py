import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError

from backoffice.backup.schema import UnknownMigration
from backoffice.backup.take import back_up
from backoffice.management.status_line import status_line
from casino.startup import SiteCommand


class Command(SiteCommand):
    help = "Write a consistent copy of the site's data and keys to FILE. The site may be running."
    needs_latest_schema = False  # the moment before an upgrade's migrations is a good one

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        replaces = os.path.exists(file)  # noqa: PTH110 (this one never raises)
        try:
            with status_line(self.stderr) as show:
                manifest = back_up(file, lambda count: show(f"{count:,} rows written"))
        except UnknownMigration as name:
            raise CommandError(f"The database is from a later Fairwheel, with {name}.") from None
        self.stdout.write(
            f"Wrote {sum(manifest.rows.values()):,} rows to {file}, as of {manifest.taken_at}. "
            "It holds the site's keys: keep it secret."
        )
        if replaces:
            self.stdout.write(f"It replaced the earlier {file}.")
